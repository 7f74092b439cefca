"""Heat flow in a plate. A square and the left side are kept hot, and the other sides cold."""

import numpy as np

import conway

STEPS_PER_FRAME, SECONDS_PER_STEP = 10, 0.01

plate = np.zeros((50, 110))
run = []
for step in range(100 * STEPS_PER_FRAME):
    plate[10:40, 0] = plate[19:31, 60:72] = 100
    if step % STEPS_PER_FRAME == 0:
        run.append(plate.copy())  # The loop changes `plate`, so the list needs a copy.
    around = plate[:-2, 1:-1] + plate[2:, 1:-1] + plate[1:-1, :-2] + plate[1:-1, 2:]
    plate[1:-1, 1:-1] += 0.2 * (around - 4 * plate[1:-1, 1:-1])

movie = conway.Movie(
    run,
    title="Temperature in °C",
    caption=lambda k: f"t = {k * STEPS_PER_FRAME * SECONDS_PER_STEP:.1f} s",
    cmap="hot",
    clim=(0, 100),
    graph=True,
)
movie.save("heat_flow.mp4")
