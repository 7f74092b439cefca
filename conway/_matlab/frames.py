"""A caller's images, in any of the forms that MATLAB and matplotlib give them."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from conway._arrays import Pixels
from conway._errors import ConwayError, concerning, note
from conway._frame import Frame
from conway._output.writer import Writer
from conway._spool import Spool

_HIGHEST_STATE = 15


class ImageRecorder:
    """Passes a caller's images to a writer.

    In an image of whole numbers, white is 255. But a film whose numbers are all small holds cells,
    and its highest number is then white. So such images wait until we know which kind they are.
    """

    def __init__(self, writer: Writer, name: str) -> None:
        self._writer, self._name = writer, name
        self._waiting, self._highest = Spool[Pixels](compresses=True), 1
        self._holds_cells = self._is_white = True

    def add(self, image: Any) -> None:
        number = self._writer.frames + len(self._waiting)
        with concerning(f"cannot write {self._name}: frame {number}"):
            image = _as_array(image)
            pixels = as_rgb(image)
        is_whole = image.dtype.kind in "ui"
        if is_whole and self._holds_cells:
            self._holds_cells = bool(pixels.max() <= _HIGHEST_STATE)
        is_cells = is_whole and self._holds_cells
        if is_cells and (not self._waiting or self._waiting[0].shape == pixels.shape):
            self._waiting.append(pixels)
            self._highest = max(self._highest, int(pixels.max()))
        else:
            self._write_waiting()
            self._write(pixels)

    def finish(self) -> None:
        self._write_waiting()
        if self._is_white and self._writer.frames > 1:
            note(
                f"every frame of {self._name} is white; in a notebook plt.pause and plt.show close "
                "the figure, so use pause or drawnow from conway.matlab"
            )

    def _write_waiting(self) -> None:
        if self._waiting:
            waiting, self._waiting = self._waiting, Spool[Pixels](compresses=True)
            white = self._highest if self._holds_cells else 255
            shades = np.rint(np.arange(white + 1) * 255 / white).astype(np.uint8)
            for pixels in waiting:
                self._write(shades.take(pixels))

    def _write(self, pixels: Pixels) -> None:
        self._is_white = self._is_white and pixels.min() == 255
        self._writer.write(Frame(pixels))


def frames_in(given: Any) -> Sequence[Any]:
    """The frames that `writeVideo` was given: one, a list, or rows x columns x 3 x frames."""
    if isinstance(given, np.ndarray) and given.ndim == 4:
        return list(np.moveaxis(given, 3, 0) if given.shape[2] in (1, 3) else given)
    if isinstance(given, list | tuple) and given:
        shape = np.shape(given[0])
        is_row_of_pixels = len(shape) == 2 and shape[1] in (3, 4)
        if len(shape) >= 2 and not is_row_of_pixels:
            return given
    return [given]


def _as_array(frame: Any) -> NDArray[Any]:
    if hasattr(frame, "figure"):
        raise ConwayError("a frame must be an image, not a figure; getframe() takes its picture")
    if callable(frame):
        raise ConwayError("a frame must be an image, not a function; in Python, write getframe()")
    if getattr(frame, "mode", None) in ("P", "PA", "LA", "CMYK", "YCbCr", "HSV"):
        frame = frame.convert("RGBA")  # The numbers in such a Pillow image are not RGB or grey.
    try:
        pixels = np.asarray(frame.toarray() if hasattr(frame, "toarray") else frame)
    except ValueError:
        raise ConwayError("every row of a frame must have the same length") from None
    return pixels[..., 0] if pixels.shape[2:] == (1,) else pixels


def as_rgb(frame: ArrayLike) -> Pixels:
    """RGB bytes, from grey, RGB or RGBA in whole numbers up to 255 or in fractions up to 1."""
    pixels = np.asarray(frame)
    if pixels.dtype == np.uint8 and pixels.shape[2:] == (3,) and pixels.size:
        return pixels
    if pixels.dtype == np.uint8 and pixels.shape[2:] == (4,) and pixels.size and is_opaque(pixels):
        from PIL.Image import frombuffer

        # Pillow drops the fourth byte of each pixel more quickly than numpy does.
        image = frombuffer(
            "RGBX", pixels.shape[1::-1], np.ascontiguousarray(pixels), "raw", "RGBX", 0, 1
        )
        packed = bytearray(image.tobytes("raw", "RGB"))
        return np.frombuffer(packed, np.uint8).reshape(len(pixels), -1, 3)
    if pixels.ndim == 2:
        pixels = pixels[..., None].repeat(3, axis=2)
    is_numbers = pixels.size and pixels.dtype.kind in "buif"
    if not is_numbers or pixels.ndim != 3 or pixels.shape[2] not in (3, 4):
        raise ConwayError(f"a frame must be a rows x columns x 3 array, not {np.shape(frame)}")
    white = 255 if pixels.dtype.kind in "ui" else 1
    if pixels.dtype != np.uint8 and not 0 <= pixels.min() <= pixels.max() <= white:
        for row, col, _ in np.argwhere(np.isnan(pixels))[:1]:
            raise ConwayError(f"the value at ({row},{col}) is NaN, which is not a colour")
        raise ConwayError(f"the values of a {pixels.dtype} frame must be from 0 to {white}")
    if white == 1:
        pixels = np.rint(pixels * 255.0)
    rgb, alpha = pixels[..., :3], pixels[..., 3:]
    if alpha.min(initial=255) < 255:  # On white, as the figure would be on paper.
        rgb = np.rint(255 - (255.0 - rgb) * alpha / 255)
    return np.ascontiguousarray(rgb, np.uint8)


def is_opaque(rgba: Pixels | None) -> bool:
    if rgba is None:
        return False
    # With each pixel as one number, alpha is the highest byte. That is quicker than a slice.
    return bool(np.ascontiguousarray(rgba).view("<u4").min(initial=0xFFFFFFFF) >= 0xFF000000)
