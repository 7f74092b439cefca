"""Reading numbers off a frame, by comparing each figure with the font's own."""

from functools import cache

import numpy as np
from matplotlib import font_manager
from PIL import Image, ImageDraw, ImageFont


def runs(flags, gap=1):
    """A slice for each run of true values. Runs less than `gap` apart are one."""
    places = np.flatnonzero(flags)
    groups = np.split(places, np.flatnonzero(np.diff(places) > gap) + 1)
    return [slice(group[0], group[-1] + 1) for group in groups if len(group)]


def _normalised(mask):
    tight = mask[np.ix_(*(np.arange(len(m))[runs(m, 999)[0]] for m in (mask.any(1), mask.any(0))))]
    image = Image.fromarray(tight.astype(np.uint8) * 255).resize((12, 16), Image.Resampling.BOX)
    return np.asarray(image, float)


@cache
def _figures():
    figures = []
    for weight in "normal", "bold":
        path = font_manager.findfont(
            font_manager.FontProperties(family="DejaVu Sans", weight=weight)
        )
        for digit in "0123456789":
            image = Image.new("L", (80, 80))
            ImageDraw.Draw(image).text((5, 5), digit, 255, ImageFont.truetype(path, 60))
            figures.append((digit, _normalised(np.asarray(image) > 127)))
    return figures


def number_in(mask):
    """The number that the set pixels spell."""
    shapes = [_normalised(mask[:, columns]) for columns in runs(mask.any(axis=0))]
    nearest = (min(_figures(), key=lambda f: np.square(f[1] - shape).sum()) for shape in shapes)
    return int("".join(digit for digit, _ in nearest))


def numbers_in(mask):
    """The numbers on each line of text, top to bottom, which has one to a line."""
    return [number_in(mask[rows]) for rows in runs(mask.any(axis=1))]
