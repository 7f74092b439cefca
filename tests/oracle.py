"""Life on Python sets, which shares no code with the package."""

import re
from collections import Counter
from itertools import product

import numpy as np

AROUND = [step for step in product((-1, 0, 1), repeat=2) if step != (0, 0)]
GLIDER = {(0, 1), (1, 2), (2, 0), (2, 1), (2, 2)}


def step(cells, rule="B3/S23", size=None, wrap=False):
    birth, survival = (set(map(int, digits)) for digits in rule[1:].split("/S"))
    places = [(row + down, col + across) for row, col in cells for down, across in AROUND]
    if wrap:
        places = [(row % size[0], col % size[1]) for row, col in places]
    counts = Counter(places)
    candidates = product(*map(range, size)) if size else set(counts) | cells
    return {cell for cell in candidates if counts[cell] in (survival if cell in cells else birth)}


def run(cells, count, **world):
    """The first `count` generations."""
    history = [cells]
    while len(history) < count:
        history.append(step(history[-1], **world))
    return history


def moved(cells, down, across):
    return {(row + down, col + across) for row, col in cells}


def at_origin(cells):
    return moved(cells, *(-min(axis) for axis in zip(*cells, strict=True))) if cells else set()


def from_rle(body):
    rows = re.sub(r"(\d+)(.)", lambda run: run[2] * int(run[1]), body).split("$")
    return {(r, c) for r, row in enumerate(rows) for c, cell in enumerate(row) if cell == "o"}


def from_array(array, top=0, left=0):
    return {(row + top, col + left) for row, col in np.argwhere(array).tolist()}


def cells_of(board):
    box = board.bounds
    return from_array(board.to_array(box), box.top, box.left) if box else set()


def as_life106(cells):
    return "#Life 1.06\n" + "".join(f"{col} {row}\n" for row, col in sorted(cells))


# Gosper's gun, stood upright as the lab has it.
GUN = {
    (col, row)
    for row, col in from_rle(
        "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$"
        "10bo5bo7bo$11bo3bo$12b2o"
    )
}
