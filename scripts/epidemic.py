"""An epidemic. The ill infect their neighbours, and then recover and are immune."""

import numpy as np

import conway

HEALTHY, ILL, RECOVERED = 0, 1, 2
random = np.random.default_rng(1)

people = np.where(random.random((50, 110)) < 0.002, ILL, HEALTHY)
run = []
for _ in range(120):
    run.append(people)
    risk = 1 - 0.88 ** conway.count_neighbours(people == ILL)
    falls_ill = (people == HEALTHY) & (random.random(people.shape) < risk)
    recovers = (people == ILL) & (random.random(people.shape) < 0.08)
    people = np.select([falls_ill, recovers], [ILL, RECOVERED], people)

movie = conway.Movie(
    run,
    title="An epidemic",
    caption="day {generation}",
    colors={HEALTHY: "lightskyblue", ILL: "crimson", RECOVERED: "dimgray"},
    legend={HEALTHY: "healthy", ILL: "ill", RECOVERED: "recovered"},
    graph=True,
    grid=False,
)
movie.save("epidemic.mp4")
