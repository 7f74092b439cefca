"""Reading films back."""

import csv
import subprocess
from pathlib import Path
from types import SimpleNamespace

import imageio_ffmpeg
import numpy as np
from oracle import from_array
from PIL import Image, ImageSequence

from conway import Movie


def decode(path):
    """Every stored frame as RGB, and the frames a second."""
    reader = imageio_ffmpeg.read_frames(f"file:{path}", output_params=["-fps_mode", "passthrough"])
    meta = next(reader)
    width, height = meta["size"]
    return [np.frombuffer(data, np.uint8).reshape(height, width, 3) for data in reader], meta["fps"]


def decode_animation(path):
    """A GIF's or an APNG's frames by Pillow, its length in seconds, and its loop count."""
    with Image.open(path) as image:
        loop, frames, seconds = image.info["loop"], [], 0
        for frame in ImageSequence.Iterator(image):
            frames.append(np.asarray(frame.convert("RGB")))
            seconds += frame.info["duration"] / 1000
    return frames, seconds, loop


def filmed(board, **options):
    """The frames of a film, after a trip through a lossless file."""
    Movie(board, **options).save("filmed.apng")
    return decode("filmed.apng")[0]


def stream_description(path):
    command = [imageio_ffmpeg.get_ffmpeg_exe(), "-i", f"file:{path}"]
    return subprocess.run(command, capture_output=True, text=True).stderr


def is_dark(frame):
    return frame.mean(axis=2) < 128


def is_blue(frame):
    return frame[..., 2].astype(int) - frame[..., 0] > 100


def cells_in(mask, cell):
    return from_array(mask[cell // 2 :: cell, cell // 2 :: cell])


def inside_axes(frame):
    """The slices of what lies within the matlab theme's box, found by its long dark lines."""
    dark = frame.max(axis=2) < 130
    slices = []
    for axis in 1, 0:
        lengths = dark.sum(axis=axis)
        lines = np.flatnonzero(lengths > 0.9 * lengths.max())
        gap = np.diff(lines).argmax()
        slices.append(slice(lines[gap] + 1, lines[gap + 1]))
    return tuple(slices)


def box_of(mask):
    """Top, left, bottom and right of the set pixels."""
    rows, cols = np.nonzero(mask)
    return np.array([rows.min(), cols.min(), rows.max() + 1, cols.max() + 1])


def centres(frame, rows, cols):
    """The pixel in the middle of each cell, for a board of that size within axes."""
    down, across = (
        (side.start + (np.arange(n) + 0.5) * (side.stop - side.start) / n).astype(int)
        for side, n in zip(inside_axes(frame), (rows, cols), strict=True)
    )
    return frame[down][:, across]


def cue_rows(film):
    """The rows of a film's cue sheet, or of the one in that file, with numbers for values."""
    name = film if isinstance(film, str) else "cues.csv"
    if name is not film:
        film.save(name)
    return [
        SimpleNamespace(
            **{k: (float if "." in v else int)(v) if v else None for k, v in row.items()}
        )
        for row in csv.DictReader(Path(name).read_text().splitlines())
    ]
