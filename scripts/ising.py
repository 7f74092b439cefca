"""The Ising model of a magnet. It draws and pauses for ever, and knows nothing of films.

To film it, run: conway record ising.py -n 100
"""

import itertools
import sys

import matplotlib.pyplot as plt
import numpy as np

side, temperature = int(sys.argv[1]) if sys.argv[1:] else 80, 2.0
random = np.random.default_rng(1)
spins = random.choice([-1, 1], (side, side))
is_even = np.indices(spins.shape).sum(axis=0) % 2 == 0

for sweep in itertools.count():
    plt.imshow(spins, cmap="coolwarm", vmin=-1, vmax=1)
    plt.title(f"sweep {sweep}")
    plt.pause(0.05)
    for half in is_even, ~is_even:
        around = sum(np.roll(spins, by, axis) for by in (1, -1) for axis in (0, 1))
        flips = random.random(spins.shape) < np.exp(-2 * spins * around / temperature)
        spins = np.where(half & flips, -spins, spins)
