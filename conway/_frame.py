"""One picture, as the painter hands it to the outputs."""

from typing import TYPE_CHECKING, NamedTuple

from conway._arrays import Pixels

if TYPE_CHECKING:
    from PIL.Image import Image


class Frame(NamedTuple):
    """Indices into a palette of 256 RGB colours or, with no palette, RGB pixels.

    A palette begins with the background, dead and live colours, and its last colour is spare.
    """

    pixels: Pixels
    palette: Pixels | None = None
    keeps_palette: bool = False
    """Whether every frame of its film is sure to have this palette."""
    caption: str = ""
    """The caption that is drawn on it, for a sheet that sets it as real text."""

    @property
    def size(self) -> tuple[int, int]:
        """The width and the height."""
        return self.pixels.shape[1], self.pixels.shape[0]

    def rgb(self) -> Pixels:
        return self.pixels if self.palette is None else self.palette.take(self.pixels, axis=0)

    def image(self) -> "Image":
        """The frame as a Pillow image, which keeps the palette."""
        from PIL.Image import fromarray

        image = fromarray(self.pixels)
        if self.palette is not None:
            image.putpalette(self.palette.tobytes())
        return image
