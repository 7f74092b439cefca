"""Sizes past which we refuse, so that no input can exhaust the machine."""

import math
from collections.abc import Sequence
from fractions import Fraction

from conway._errors import ConwayError

FILE_BYTES = 64 * 2**20
RUN_BYTES = 2**30
"""A file that holds a whole run may be larger than one that holds a pattern."""
SPOOL_BYTES = 8 * 2**30
"""For frames or arrays that wait in a temporary file."""
LINES = 2_000_000
POPULATION = 10_000_000
TILES = 500_000
POSITION = 2**60
JUMP_WORK = 10**12
"""In HashLife's steps, of which it makes some ten million a second."""
TELLING_WORK = 50_000_000
"""The work of one stride of a jump, from which we trust a forecast of the rest."""
WILD_GROWTH = 3
"""A jump is refused only if twice the generations take over this many times the work."""
GENERATIONS = 10**18
TRANSITIONS = 1_000_000
AREA = 16_384**2
SIDE = 1_000_000
FRAME_SIDE = 8192
FRAMES = 1_000_000
SLOWEST_FPS = Fraction(1, 100)
FASTEST_FPS = 1000


def check_file_size(size: int, limit: int = FILE_BYTES) -> None:
    if size > limit:
        raise ConwayError(f"over the file size limit of {limit // 2**20:,} MiB (uncompressed)")


def check_lines(lines: int, *, one_per_cell: bool) -> None:
    if lines > LINES and not one_per_cell:
        raise ConwayError(f"over the limit of {LINES:,} lines")
    check_population(lines - 1)


def check_population(population: int) -> None:
    if population > POPULATION:
        raise ConwayError(
            f"the pattern is over the population limit of {POPULATION:,} live cells, "
            "which holds where they are listed one by one"
        )


def check_positions(*positions: int) -> None:
    if any(abs(position) > POSITION for position in positions):
        raise ConwayError("a cell lies past the position limit, 2^60 cells from (0,0)")


def check_box(box: tuple[int, int, int, int] | None) -> None:
    if box:
        top, left, rows, cols = box
        check_positions(top, left, top + rows - 1, left + cols - 1)


def check_jump(works: Sequence[int], done: int, generations: int) -> None:
    """Refuse a jump whose work, in strides that double, grows so fast that it would never end.

    The last stride is under way, and began at generation `done`.
    """
    if len(works) > 3 and works[-1] > TELLING_WORK:
        growth = min(works[-1] / max(works[-2], 1), works[-2] / max(works[-3], 1), 8)
        if (
            growth > WILD_GROWTH
            and works[-1] * growth ** math.log2(generations / done / 2) > JUMP_WORK
        ):
            raise ConwayError(
                f"after {done:,} generations the pattern is growing too wildly to run for "
                f"{generations:,}: it "
                "would pass the work limit of 10^12 steps, about a day, or the memory limit "
                "that CONWAY_MEMORY sets; run fewer generations, or give a --board"
            )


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
