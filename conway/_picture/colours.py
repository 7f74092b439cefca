"""Colours, and the one palette of 256 that a whole film is painted from."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from conway._arrays import Floats, Pixels
from conway._errors import OptionError, excerpt, suggestion

Colour = tuple[int, int, int]

BLACK, WHITE = (0, 0, 0), (255, 255, 255)
SHARES = 32
"""Two colours mix in this many steps."""
_FINE_STEPS = 128
HEAT_STEPS = 40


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


def heat_colours(dead: Colour, ember: Colour) -> list[Colour]:
    """The colours of a glow, from none to the hottest. Each needs an index, so all differ."""
    colours = [dead]
    for step in range(1, HEAT_STEPS):
        colour = mixed(dead, ember, step / (HEAT_STEPS - 1))
        colours.append(
            next(c for b in range(256) if (c := (*colour[:2], colour[2] ^ b)) not in colours)
        )
    return colours


def lightness(colour: Colour) -> float:
    return 0.299 * colour[0] + 0.587 * colour[1] + 0.114 * colour[2]


def ink_on(colour: Colour) -> Colour:
    """Black or white, whichever reads better."""
    return BLACK if lightness(colour) > 140 else WHITE


def standing_out(colour: Colour, ground: Colour) -> Colour:
    """The colour, made lighter or darker if it would not show on that ground."""
    for share in 0, 0.15, 0.3, 0.45:
        shown = mixed(colour, ink_on(ground), share)
        if abs(lightness(shown) - lightness(ground)) > 40:
            break
    return shown


class Palette:
    """The `exact` colours, in order, then as many steps along each ramp as there is room for.

    Any room that is left goes to finer steps along the `fine` ramp.
    """

    def __init__(
        self,
        exact: Iterable[Colour],
        ramps: Iterable[tuple[Colour, Colour]],
        fine: tuple[Colour, Colour],
    ) -> None:
        colours = list(dict.fromkeys(exact))
        pairs = list(dict.fromkeys(tuple(sorted(ramp)) for ramp in ramps if ramp[0] != ramp[1]))
        steps = min(SHARES, (255 - len(colours)) // max(len(pairs), 1) + 1)
        colours += [mixed(a, b, step / steps) for a, b in pairs for step in range(1, steps)]
        # Halves first, then quarters and so on, so that however many fit, they are evenly spread.
        finer = sorted(range(1, _FINE_STEPS), key=lambda step: -(step & -step))
        colours += [mixed(*fine, step / _FINE_STEPS) for step in finer]
        colours = list(dict.fromkeys(colours))[:255]
        self.rgb: Pixels = np.array(colours + colours[:1] * (256 - len(colours)), np.uint8)
        self._indices = {colour: index for index, colour in enumerate(colours)}
        self._mixes = np.zeros((SHARES + 1) << 16, np.uint8)
        self._tints: dict[int, Pixels] = {}

    def index(self, colour: Colour) -> int:
        return self._indices[colour]

    def ramp(self, first: Colour, second: Colour) -> Pixels:
        """The nearest index for each of 256 even mixtures from one colour to the other."""
        return self._nearest(np.linspace(first, second, 256))

    def mix(self, first: Pixels, second: Pixels | int, share: float | Floats) -> Pixels:
        """Pixel by pixel, the index nearest to `first` with that share of `second`."""
        steps = np.rint(np.multiply(share, SHARES)).astype(np.int32)
        result = first.copy()
        # Most pixels have nothing to mix.
        where = np.flatnonzero((first != second) & (steps > 0) if steps.ndim else first != second)
        places = np.unravel_index(where, first.shape)
        one, other, step = (np.broadcast_to(a, first.shape)[places] for a in (first, second, steps))
        keys = step << 16 | one.astype(np.int32) << 8 | other
        found = self._mixes.take(keys)  # One more than the index, or 0 if not yet worked out.
        if not found.all():
            new = np.unique(keys[found == 0])
            start, end = self.rgb[new >> 8 & 255].astype(float), self.rgb[new & 255]
            self._mixes[new] = (
                self._nearest(start + (end - start) * (new[:, None] >> 16) / SHARES) + 1
            )
            found = self._mixes.take(keys)
        result.ravel()[where] = found - 1
        return result

    def tints(self, colour: int) -> Pixels:
        """A row for each share of `colour`, which has what every index becomes with that share."""
        if colour not in self._tints:
            every_index = np.tile(np.arange(256, dtype=np.uint8), (SHARES + 1, 1))
            shares = np.linspace(0, 1, SHARES + 1)[:, None]
            self._tints[colour] = self.mix(every_index, colour, shares)
        return self._tints[colour]

    def _nearest(self, wanted: NDArray[np.floating]) -> Pixels:
        colours = self.rgb.astype(float)
        distances = np.square(colours).sum(axis=1) - 2 * wanted @ colours.T  # Less a constant.
        return np.asarray(distances.argmin(axis=1), np.uint8)
