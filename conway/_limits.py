"""Sizes past which we refuse, so that no input can exhaust the machine."""

from fractions import Fraction

from conway._errors import ConwayError

FILE_BYTES = 64 * 2**20
LINES = 2_000_000
POPULATION = 10_000_000
TILES = 500_000
POSITION = 10_000_000_000
GENERATIONS = 10**18
AREA = 16_384**2
SIDE = 1_000_000
FRAME_SIDE = 8192
FRAMES = 1_000_000
SLOWEST_FPS = Fraction(1, 100)
FASTEST_FPS = 1000


def check_file_size(size: int) -> None:
    if size > FILE_BYTES:
        raise ConwayError(f"over the file size limit of {FILE_BYTES // 2**20} MiB (uncompressed)")


def check_lines(lines: int, *, one_per_cell: bool) -> None:
    if lines > LINES and not one_per_cell:
        raise ConwayError(f"over the limit of {LINES:,} lines")
    check_population(lines - 1)


def check_population(population: int) -> None:
    if population > POPULATION:
        raise ConwayError(f"the pattern is over the population limit of {POPULATION:,} live cells")


def check_tiles(tiles: int) -> None:
    if tiles > TILES:
        raise ConwayError(f"the pattern is over the limit of {TILES:,} live tiles of 64 x 64 cells")


def check_positions(*positions: int) -> None:
    if any(abs(position) > POSITION for position in positions):
        raise ConwayError(f"a cell lies past the position limit, {POSITION:,} cells from (0,0)")


def check_area(rows: int, cols: int, what: str = "board") -> None:
    if rows * cols > AREA or max(rows, cols) > SIDE:
        raise ConwayError(
            f"{rows:,} x {cols:,} cells is over the {what} size limit "
            f"of {AREA:,} cells in area and {SIDE:,} on a side"
        )


def check_frame(width: int, height: int) -> None:
    if max(width, height) > FRAME_SIDE:
        raise ConwayError(
            f"{width:,}x{height:,} pixels is over the frame size limit of {FRAME_SIDE} on a side"
        )


def check_frame_count(frames: int) -> None:
    if frames > FRAMES:
        raise ConwayError(f"the film is over the length limit of {FRAMES:,} frames")
