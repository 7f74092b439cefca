"""Colours, and the one palette of 256 that a whole film is painted from."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from conway._arrays import Pixels
from conway._errors import OptionError, excerpt, suggestion

Colour = tuple[int, int, int]

BLACK, WHITE = (0, 0, 0), (255, 255, 255)
_SHARES = 32
"""Two colours mix in this many steps at most."""


def parse_colour(value: object, name: str) -> Colour:
    from matplotlib import colors

    try:
        red, green, blue, alpha = colors.to_rgba(value)  # type: ignore[arg-type]
    except (ValueError, TypeError):
        raise OptionError(
            f"{name} must be a matplotlib colour such as red or #0050c8, not {excerpt(value)}"
            + suggestion(str(value), colors.CSS4_COLORS)
        ) from None
    if alpha != 1:
        raise OptionError(f"{name} must be an opaque colour, not {excerpt(value)}")
    return round(red * 255), round(green * 255), round(blue * 255)


def mixed(first: Colour, second: Colour, share: float) -> Colour:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(first, second, strict=True))
    return red, green, blue


def ink_on(colour: Colour) -> Colour:
    """Black or white, whichever reads better."""
    return BLACK if 0.299 * colour[0] + 0.587 * colour[1] + 0.114 * colour[2] > 140 else WHITE


class Palette:
    """The `exact` colours, in order, then as many steps along each ramp as there is room for."""

    def __init__(self, exact: Iterable[Colour], ramps: Iterable[tuple[Colour, Colour]]) -> None:
        colours = list(dict.fromkeys(exact))
        pairs = list(dict.fromkeys(tuple(sorted(ramp)) for ramp in ramps if ramp[0] != ramp[1]))
        steps = min(_SHARES, (255 - len(colours)) // max(len(pairs), 1) + 1)
        colours += [mixed(a, b, step / steps) for a, b in pairs for step in range(1, steps)]
        colours = list(dict.fromkeys(colours))
        self.rgb: Pixels = np.array(colours + colours[:1] * (256 - len(colours)), np.uint8)
        self._indices = {colour: index for index, colour in enumerate(colours)}
        self._mixes: dict[int, NDArray[np.int16]] = {}

    def index(self, colour: Colour) -> int:
        return self._indices[colour]

    def ramp(self, first: Colour, second: Colour, steps: int = 256) -> Pixels:
        """The nearest index for each of `steps` even mixtures from one colour to the other."""
        return self._nearest(np.linspace(first, second, steps))

    def mix(self, first: Pixels, second: Pixels, share: float) -> Pixels:
        """Pixel by pixel, the index nearest to `first` with that share of `second`."""
        step = round(share * _SHARES)
        if step not in self._mixes:
            self._mixes[step] = np.full(2**16, -1, np.int16)
        table = self._mixes[step]
        pairs = first.astype(np.uint16) << 8 | second
        result = table.take(pairs)
        if result.min(initial=0) < 0:  # Few pairs ever occur, so each is worked out on first use.
            new = np.bincount(pairs[result < 0]).nonzero()[0]
            start, end = self.rgb[new >> 8].astype(float), self.rgb[new & 255]
            table[new] = self._nearest(start + (end - start) * step / _SHARES)
            result = table.take(pairs)
        return result.astype(np.uint8)

    def _nearest(self, wanted: NDArray[np.floating]) -> Pixels:
        distances = np.square(wanted[:, None] - self.rgb).sum(axis=2)
        return np.asarray(distances.argmin(axis=1), np.uint8)
