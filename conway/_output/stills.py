"""PNG files."""

from pathlib import Path

from conway._arrays import Pixels


def write_png(path: Path, rgb: Pixels) -> None:
    import imageio.v3 as iio

    # imageio would read a name as a URL or a zip member, so it gets none.
    path.write_bytes(iio.imwrite("<bytes>", rgb, extension=".png", compress_level=4))
