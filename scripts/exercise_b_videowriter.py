"""Exercise (b) as a script for today's MATLAB has it: your own step, and a VideoWriter."""

import matplotlib.pyplot as plt
import numpy as np

import conway
from conway.matlab import VideoWriter, getframe, load_life, spy, writeVideo

A = load_life(np.zeros((50, 50)), "gliderGun.txt", 3, 3)

v = VideoWriter("exercise_b_videowriter.avi")
v.FrameRate = 12
v.open()
for k in range(200):
    spy(A)
    plt.title(f"cycle {k}")
    writeVideo(v, getframe())

    neighbours = conway.count_neighbours(A)
    A = (neighbours == 3) | ((neighbours == 2) & (A == 1))
v.close()
print("Wrote exercise_b_videowriter.avi")
