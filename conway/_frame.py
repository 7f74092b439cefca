"""One picture, as the painter hands it to the outputs."""

from typing import NamedTuple

from conway._arrays import Pixels


class Frame(NamedTuple):
    """Indices into a palette of 256 RGB colours or, with no palette, RGB pixels.

    The palette's first colour is the background, and its last is spare.
    """

    pixels: Pixels
    palette: Pixels | None = None

    def rgb(self) -> Pixels:
        return self.pixels if self.palette is None else self.palette.take(self.pixels, axis=0)
