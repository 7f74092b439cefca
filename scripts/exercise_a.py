"""Exercise (a): a glider, a blinker and a clock, line by line as in the MATLAB script."""

import matplotlib.pyplot as plt
import numpy as np

from conway.matlab import count_neighbours, getframe, load_life, movie2avi

n = 50
cells = np.zeros((n, n))
cells = load_life(cells, "glider.txt", 24, 24)
cells = load_life(cells, "blinker.txt", 43, 12)
cells = load_life(cells, "clock.txt", 12, 43)

frames = []
for cycle in range(50):
    plt.cla()
    plt.spy(cells, marker="s", markersize=4, color="blue")
    plt.title(f"cycle {cycle}")
    frames.append(getframe())

    following = np.zeros((n, n))
    for row in range(n):
        for col in range(n):
            neighbours = count_neighbours(cells, row, col)
            if neighbours == 3 or (neighbours == 2 and cells[row, col] == 1):
                following[row, col] = 1
    cells = following

movie2avi(frames, "exercise_a.avi", fps=12)
print("Wrote exercise_a.avi")
