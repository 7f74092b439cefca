"""Small objects as sets of cells: their codes and names, and how to find them among others."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator
from itertools import product

from conway._world.box import Box, between

Cell = tuple[int, int]
Shape = frozenset[Cell]

NAMES = {
    "xs4_33": "block",
    "xs6_696": "beehive",
    "xs7_2596": "loaf",
    "xs5_253": "boat",
    "xs6_356": "ship",
    "xs4_252": "tub",
    "xs8_6996": "pond",
    "xs7_25ac": "long boat",
    "xs12_g8o653z11": "ship-tie",
    "xs6_25a4": "barge",
    "xs14_g88m952z121": "half-bakery",
    "xs8_69ic": "mango",
    "xs7_178c": "eater 1",
    "xs8_25ak8": "long barge",
    "xs6_39c": "aircraft carrier",
    "xs14_69bqic": "paperclip",
    "xs8_35ac": "long ship",
    "xs9_31ego": "integral sign",
    "xs8_3pm": "shillelagh",
    "xs10_g8o652z01": "boat-tie",
    "xs6_bd": "snake",
    "xs14_g88b96z123": "big s",
    "xs16_g88m996z1221": "bipond",
    "xs9_178ko": "trans-boat with tail",
    "xs11_g8o652z11": "boat tie ship",
    "xs9_4aar": "hat",
    "xs8_178k8": "tub with tail",
    "xs8_312ko": "canoe",
    "xp2_7": "blinker",
    "xp2_7e": "toad",
    "xp2_318c": "beacon",
    "xp2_2a54": "clock",
    "xp3_co9nas0san9oczgoldlo0oldlogz1047210127401": "pulsar",
    "xp14_j9d0d9j": "tumbler",
    "xp15_4r4z4r4": "pentadecathlon",
    "xq4_153": "glider",
    "xq4_6frc": "lightweight spaceship",
    "xq4_27dee6": "middleweight spaceship",
    "xq4_27deee6": "heavyweight spaceship",
    "xq4_aghgisxk22iezy3eeza1h197x5889e": "motyl",
}
"""The commonest objects of Conway's rule and the built-in forms, by their apgcodes."""

_DIGITS = "0123456789abcdefghijklmnopqrstuvwxyz"


def corner(cells: Collection[Cell]) -> Cell:
    return min(row for row, _ in cells), min(col for _, col in cells)


def box_of(cells: Collection[Cell]) -> Box:
    rows, cols = zip(*cells, strict=True)
    return between(min(rows), min(cols), max(rows) + 1, max(cols) + 1)


def moved(cells: Iterable[Cell], down: int, across: int) -> Shape:
    return frozenset((row + down, col + across) for row, col in cells)


def at_origin(cells: Collection[Cell]) -> Shape:
    top, left = corner(cells)
    return moved(cells, -top, -left)


def images(cells: Iterable[Cell]) -> Iterator[Shape]:
    """The cells in each of the eight ways to turn and mirror them."""
    for down, across in product((1, -1), repeat=2):
        yield frozenset((down * row, across * col) for row, col in cells)
        yield frozenset((across * col, down * row) for row, col in cells)


def near(cells: Iterable[Cell], distance: int) -> Shape:
    """Every cell within that distance of one of these."""
    steps = list(product(range(-distance, distance + 1), repeat=2))
    return frozenset((row + down, col + across) for row, col in cells for down, across in steps)


def clusters(
    cells: Iterable[Cell],
    distance: int,
    wrapped: Callable[[Cell], Cell] = lambda cell: cell,
    starts: Iterable[Cell] | None = None,
) -> Iterator[Shape]:
    """The groups that steps of that distance join. One across a torus's seam comes in one piece.

    With `starts`, only the groups that have one of those cells are given.
    """
    left = set(cells)
    for start in sorted(left) if starts is None else starts:
        if start in left:
            left.remove(start)
            found = [start]
            for cell in found:
                for neighbour in near([cell], distance):
                    if wrapped(neighbour) in left:
                        left.remove(wrapped(neighbour))
                        found.append(neighbour)
            yield frozenset(found)


def with_gliders_apart(cluster: Shape) -> list[Shape]:
    """A cluster of Conway's Life in pieces: each glider that touches nothing, and the rest.

    A published synthesis often begins when its gliders are just about to meet.
    """
    gliders = [
        piece for piece in clusters(cluster, 1) if len(piece) == 5 and at_origin(piece) in _GLIDERS
    ]
    return sorted([*gliders, *clusters(cluster.difference(*gliders), 2)], key=min)


def apgcode(phases: list[Shape], *, moves: bool) -> str:
    """Catagolue's code: of all phases and images the shortest, and then the first in order."""
    prefix = (
        f"xq{len(phases)}" if moves else f"xp{len(phases)}" if phases[1:] else f"xs{len(phases[0])}"
    )
    codes = (_strips(at_origin(image)) for phase in phases for image in images(phase))
    return f"{prefix}_{min(codes, key=lambda code: (len(code), code))}"


def _strips(shape: Shape) -> str:
    """Strips five cells high, with a character for each column and short forms for blank ones."""
    strips: list[dict[int, int]] = [{} for _ in range(max(row for row, _ in shape) // 5 + 1)]
    for row, col in shape:
        strips[row // 5][col] = strips[row // 5].get(col, 0) | 1 << row % 5
    text = "z".join(
        "".join(_DIGITS[strip.get(col, 0)] for col in range(max(strip, default=-1) + 1))
        for strip in strips
    )
    return re.sub("0{2,39}", lambda run: _blanks(len(run[0])), text)


def _blanks(count: int) -> str:
    return {2: "w", 3: "x"}.get(count) or f"y{_DIGITS[count - 4]}"


_GLIDERS = {
    at_origin(image)
    for phase in (
        [(0, 1), (1, 2), (2, 0), (2, 1), (2, 2)],
        [(0, 0), (0, 2), (1, 1), (1, 2), (2, 1)],
    )
    for image in images(phase)
}
"""The glider in every phase and direction."""

ACTIVE_SHAPES = {
    at_origin(image): name
    for name, rows in {
        "Herschel": "o.. ooo o.o ..o",
        "B-heptomino": "o.oo ooo. .o..",
        "R-pentomino": ".oo oo. .o.",
        "pi-heptomino": "ooo o.o o.o",
        "century": "..oo ooo. .o..",
        "wing": ".oo. o..o .o.o ..oo",
        "dove": ".oo.. o..o. .o..o ..ooo",
    }.items()
    for image in images(
        [(r, c) for r, row in enumerate(rows.split()) for c, mark in enumerate(row) if mark == "o"]
    )
}
"""The shapes that conduits of Conway's Life pass on, in every direction."""
