"""Drawing an image of square cells quickly, with the pixels that matplotlib would give it.

matplotlib enlarges the values to the size of the picture, and then finds a colour for each pixel.
We colour each cell once, and copy it to its pixels. To learn which pixels those are, we let
matplotlib draw an image in which each cell has its own number as its colour.
"""

import copy
from functools import partial
from typing import Any, NamedTuple

import matplotlib
import numpy as np
from matplotlib.axes import Axes
from matplotlib.image import AxesImage
from numpy.typing import NDArray

from conway._arrays import Pixels
from conway._matlab.frames import is_opaque

_COLOURS = 2**24
_SCRAMBLE = 0x9E3779
"""Neighbours get very different colours, so any smoothing between them spoils their numbers."""
_KEEPS_VALUES = matplotlib.__version_info__ >= (3, 10)
"""Older versions round the values while they enlarge them, unless they colour them first."""


class _Places(NamedTuple):
    """The row of cells for each row of pixels, the same for columns, and where they all stand."""

    rows: NDArray[np.intp]
    cols: NDArray[np.intp]
    position: list[Any]


_PLACES: dict[object, _Places | bool] = {}
"""For each geometry that was met: its places, `False` if it has none, or `True` if not tried."""
_MOST_GEOMETRIES = 64


def quick_images(axes: Axes) -> list[tuple[Any, str, Any]]:
    """The methods that stand in for those of the axes' images, during one frame.

    A loop that never clears its axes piles up images. Those that the top one hides are not drawn.
    """
    images = [each for each in axes.images if type(each).make_image is AxesImage.make_image]
    if not images or not (top := images[-1]).get_visible():
        return [(image, "make_image", partial(_made, image)) for image in images]
    outline = _outline(top)
    beneath = [image for image in images[:-1] if _outline(image) == outline]
    others = [image for image in images if not beneath or _outline(image) != outline]
    replacements: list[Any] = [(image, "make_image", partial(_made, image)) for image in others]
    if beneath:
        pile = _Pile(top)
        replacements += [(image, "draw", partial(pile.draw, image)) for image in beneath]
        replacements.append((top, "make_image", pile.make_top))
    return replacements


class _Pile:
    """Images with one outline. The top one is made first, to see if it hides the others."""

    def __init__(self, top: AxesImage) -> None:
        self._top, self._made, self._hides = top, tuple[Any, ...](), False

    def make_top(self, renderer: Any, magnification: float = 1) -> tuple[Any, ...]:
        if not self._made:
            top, self._made = self._top, _made(self._top, renderer, magnification)
            is_plain = top.get_alpha() is None and not (top.get_clip_path() or top.get_agg_filter())
            self._hides = is_plain and is_opaque(self._made[0])
        return self._made

    def draw(self, image: AxesImage, renderer: Any) -> None:
        self.make_top(renderer)
        if not self._hides:
            type(image).draw(image, renderer)


def _outline(image: AxesImage) -> object:
    """What decides the pixels that an image covers, in a form that is quick to compare."""
    return (*image.get_extent(), image.get_zorder(), image.get_clip_on(), id(image.get_transform()))


def _made(image: Any, renderer: Any, magnification: float = 1) -> tuple[Any, ...]:
    """The answer of `make_image`: the pixels of the image, and their position."""
    usual = partial(AxesImage.make_image, image, renderer, magnification)
    values, transform, clip = image.get_array(), image.get_transform(), image.get_clip_box()
    is_plain = values.ndim == 2 and image.get_alpha() is None and transform.is_affine
    colours_first = image.get_interpolation_stage() == "rgba"
    if not (is_plain and (colours_first or _KEEPS_VALUES) and image.norm.scaled()):
        return usual()
    geometry = (
        (*values.shape, *image.get_extent(), image.origin, image.get_interpolation()),
        (transform.get_matrix().tobytes(), image.get_clip_on(), (clip or image.axes.bbox).bounds),
        (renderer.width, renderer.height, magnification, image.get_resample()),
    )
    if len(_PLACES) > _MOST_GEOMETRIES:
        _PLACES.clear()
    # Finding the places costs a drawing, which pays only if the geometry lasts.
    if _PLACES.get(geometry) is True:
        _PLACES[geometry] = _places_of(image, renderer, magnification) or False
    places = _PLACES.setdefault(geometry, True)
    if isinstance(places, bool):
        return usual()
    pixels = _coloured(image, values, places, colours_first=colours_first)
    return usual() if pixels is None else (pixels, *places.position)


def _coloured(image: Any, values: Any, places: _Places, *, colours_first: bool) -> Pixels | None:
    """The pixels, or `None` if we cannot be sure that they are those of matplotlib."""
    rows, cols = places.rows, places.cols
    if values.size > 2 * rows.size * cols.size:  # Most cells are not seen.
        values, rows, cols = values[rows[:, None], cols], np.arange(rows.size), np.arange(cols.size)
    cells = np.ascontiguousarray(image.to_rgba(values, bytes=True))
    # matplotlib may turn whole numbers into floats of either size, and each has its own rounding.
    kinds = () if colours_first or values.dtype in (np.float32, np.float64) else ("f4", "f8")
    others = (image.to_rgba(values.astype(kind), bytes=True) for kind in kinds)
    if not (is_opaque(cells) and all(np.array_equal(cells, other) for other in others)):
        return None
    words = cells.view(np.uint32)[..., 0].take(cols, axis=1).take(rows, axis=0)
    return words[..., None].view(np.uint8)


def _places_of(image: Any, renderer: Any, magnification: float) -> _Places | None:
    """Where matplotlib puts the cells, if each pixel shows just one of them."""
    height, width = image.get_array().shape
    if height * width > _COLOURS:
        return None
    numbers = np.arange(height * width, dtype=np.uint32).reshape(height, width)
    colours = (numbers * _SCRAMBLE | 0xFF000000).astype("<u4")[..., None].view(np.uint8)
    twin = copy.copy(image)
    # Half a step more keeps each byte the same, however matplotlib rounds it.
    AxesImage.set_data(twin, np.minimum((colours + np.float32(0.5)) / 255, 1))
    pixels, *position = AxesImage.make_image(twin, renderer, magnification)
    if not is_opaque(pixels):
        return None
    shown = np.ascontiguousarray(pixels).view("<u4")[..., 0] * pow(_SCRAMBLE, -1, _COLOURS)
    shown %= _COLOURS
    rows, cols = (shown[:, 0] // width).astype(np.intp), (shown[0] % width).astype(np.intp)
    is_grid = rows.max() < height and np.array_equal(shown, rows[:, None] * width + cols)
    return _Places(rows, cols, position) if is_grid else None
