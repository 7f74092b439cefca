"""The peer for the lab's gun: the usual matplotlib loop. Arguments: BOARD.npy OUT WIDTH HEIGHT."""

import sys

import imageio_ffmpeg
import matplotlib.pyplot as plt
import numpy as np
from matplotlib.animation import FFMpegWriter

plt.switch_backend("agg")
plt.rcParams["animation.ffmpeg_path"] = imageio_ffmpeg.get_ffmpeg_exe()
cells = np.load(sys.argv[1])
figure, axes = plt.subplots(figsize=(int(sys.argv[3]) / 100, int(sys.argv[4]) / 100), dpi=100)
image = axes.imshow(cells, cmap="Blues", interpolation="nearest")
writer = FFMpegWriter(fps=12)
with writer.saving(figure, sys.argv[2], dpi=100):
    for generation in range(200):
        image.set_data(cells)
        axes.set_title(f"generation {generation}")
        writer.grab_frame()
        padded = np.pad(cells, 1)
        nine = sum(padded[row : row + 50, col : col + 50] for row in range(3) for col in range(3))
        cells = ((nine == 3) | ((nine == 4) & (cells == 1))).astype(np.uint8)
print(cells.sum())
