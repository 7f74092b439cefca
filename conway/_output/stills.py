"""PNG files."""

from pathlib import Path

from conway._arrays import Pixels


def png_bytes(rgb: Pixels) -> bytes:
    import imageio.v3 as iio

    return bytes(iio.imwrite("<bytes>", rgb, extension=".png", compress_level=4))


def write_png(path: Path, rgb: Pixels) -> None:
    # imageio would read a name as a URL or a zip member, so it gets none.
    path.write_bytes(png_bytes(rgb))
