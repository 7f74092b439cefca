"""Where the camera looks. Between two beats it has a view, and during a beat it glides to the next.

For each view, some boxes are proposed: one around all the action, and one around each of its larger
groups. So no box cuts a reaction in two. One score then picks the best series of boxes:

    the share of the action that is in view  x  how well it can be seen  -  the camera's movement
"""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from conway._analysis.activity import busiest_place
from conway._arrays import Floats, Integers
from conway._director.history import ALL, History
from conway._director.pace import Beat
from conway._director.places import (
    around,
    groups,
    is_within,
    share_filled,
    with_what_is_near,
    within,
)
from conway._director.story import Passage
from conway._source.activity import ActivityFinder
from conway._source.source import Life
from conway._world.box import Box, grown, side_of, union
from conway._world.sets import cropped, without

_MARGIN, _LINE = 0.05, 0.05
"""Shares of the frame's height: on each side of the action, and for a line of words."""
_FEWEST_ROWS = 12
_CLEAR_ROWS = 240
"""With more rows than this in view, single cells are hard to see."""
_COST_OF_MOVING = 0.04
"""For doubling the zoom, or for moving by the height of the view."""
_OLD = 0.3
"""How much a cell counts if it does what was seen before."""
_ROOM_TO_GROW = 0.45
"""The view of a growing pattern holds that share of the next beat."""
_BEFORE, _AHEAD = 0.7, 0.7
"""A view holds the action of that share of the beat before it, and of so many seconds after it."""


class _Offer(NamedTuple):
    """The action around one moment, with a weight for each point, and the boxes to choose from."""

    points: Integers
    weights: Floats
    boxes: list[Box]


def views_of(
    history: History, passage: Passage, beats: list[Beat], opening: Box, aspect: float
) -> list[Box]:
    """What must be seen at the start of each beat, and at the end."""
    ages = [passage.first, *(beat.last for beat in beats)]
    if passage.view and passage.holds_from < math.inf:
        later = (passage.view if age > passage.holds_from else opening for age in ages[1:])
        return [opening, *later]
    spans: list[tuple[float, float]] = [(age, age) for age in ages]
    for number, (first, last, (speed, _), _) in enumerate(beats):
        # If the camera left no room for what grows, it would seem to keep its size.
        ahead = (last - first) * _ROOM_TO_GROW if passage.goes_on else speed * _AHEAD
        spans[number] = spans[number][0], min(first + ahead, last)
        spans[number + 1] = last - (last - first) * _BEFORE, last
    offers = [_offer(history, *span, opening, goes_on=passage.goes_on) for span in spans]
    offers[0] = offers[0]._replace(boxes=[opening])
    if passage.view:
        offers[-1] = offers[-1]._replace(boxes=[passage.view])
    return _best_series(offers, aspect)


def close_views(history: History, opening: Box, ages: list[int], aspect: float) -> list[Box]:
    """For a pattern that is too large to be seen well: a busy place at each age, each a new one."""
    rows = min(round(rows_for(opening, aspect) / 3), _CLEAR_ROWS // 2)
    if rows_for(opening, aspect) < 0.7 * _CLEAR_ROWS or history.first.rule.reach > 1:
        return []
    finder, views = ActivityFinder(Life(history.run)), list[Box]()
    for age in ages:
        generation = history.first.generation + age
        active = finder.at(generation, history.settled, None, ALL, has_trail=False).active
        for view in views:
            active = without(active, cropped(active, grown(view, rows // 3)))
        views += filter(None, [busiest_place(active, rows, round(rows * aspect))])
    return views


def rows_for(box: Box, aspect: float) -> float:
    """The rows that a frame of that aspect ratio needs in order to hold the box."""
    return max(box.rows, box.cols / aspect, _FEWEST_ROWS / min(aspect, 1))


def framed(box: Box, aspect: float, board: Box | None, lines: int) -> Box:
    """The whole frame for a box, with a margin, and with room for so many lines of words below."""
    free, below = 1 - 2 * _MARGIN, lines * _LINE
    rows = max(box.rows / (free - below), rows_for(box, aspect) / free)
    if board and rows >= rows_for(board, aspect):
        return board
    rows, cols = math.ceil(rows), math.ceil(rows * aspect)
    top = box.top - round((rows * (1 - below) - box.rows) / 2)
    left = box.left - (cols - box.cols) // 2
    if board:  # The frame shows as much of the board as it can.
        top = _kept_within(top, rows, board.top, board.rows)
        left = _kept_within(left, cols, board.left, board.cols)
    return Box(top, left, rows, cols)


def _kept_within(start: int, length: int, first: int, room: int) -> int:
    spare = room - length
    return first + (spare // 2 if spare < 0 else min(max(start - first, 0), spare))


def are_far_apart(one: Box, other: Box, aspect: float) -> bool:
    """Whether a glide from one to the other would pass over nothing for most of its way."""
    larger = max(rows_for(one, aspect), rows_for(other, aspect))
    return rows_for(union(one, other), aspect) > 3 * larger


def _offer(history: History, first: float, last: float, opening: Box, *, goes_on: bool) -> _Offer:
    """The action between two ages, and the boxes that are proposed for it."""
    looks = history.between(first, last)
    looks = looks[:: len(looks) // 24 + 1] + looks[-1:]
    busy = np.concatenate([look.busy for look in looks])
    if not goes_on:
        weights = np.where(np.concatenate([look.is_new for look in looks]), 1, _OLD)
        return _Offer(busy, weights, list(dict.fromkeys(_proposals(busy))) or [opening])
    # What the action has left behind counts, but not what merely lies far away.
    latest, path = looks[-1], union(opening, history.busy_box(0, last))
    cells = np.concatenate([latest.body, latest.flying])
    body = within(cells, with_what_is_near(path, cells))
    whole, front = around(np.concatenate([body, busy])) or opening, around(busy)
    if _has_a_stream(history):
        ships = around(within(latest.flying, grown(whole, side_of(whole) // 3)))
        return _Offer(body, np.ones(len(body)), [union(whole, ships)])
    return _Offer(body, np.ones(len(body)), [whole, front or whole])


def _has_a_stream(history: History) -> bool:
    """Whether ships still leave the pattern late in the run. A few early ones are only strays."""
    if history.fate:
        return history.fate.kind == "rake"
    half, end = (
        len(look.flying) - len(within(look.flying, around(look.body) or history.first.extent))
        for look in (history.look_at(history.looks[-1].age / 2), history.looks[-1])
    )
    return end > 1.2 * half


def _proposals(points: Integers, depth: int = 2) -> Iterator[Box]:
    """The box around the points, and those around their largest groups, and so on."""
    if box := around(points):
        yield box
        parts = groups(points, max(side_of(box) // 12, 6))[:3]
        if len(parts) > 1 and depth:
            yield from _proposals(parts[0], depth - 1)
            for other in parts[1:]:
                yield from filter(None, [around(other), around(np.concatenate([parts[0], other]))])


def _seen(box: Box, offer: _Offer, aspect: float) -> float:
    """The share of the action that is in the box, times how well it can be seen there."""
    is_in, rows = is_within(offer.points, box), rows_for(box, aspect)
    if not is_in.any():
        return 0
    filled = share_filled(offer.points[is_in], rows) / aspect
    share = offer.weights[is_in].sum() / offer.weights.sum()
    return float(share * math.sqrt(filled) * min(_CLEAR_ROWS / rows, 1) ** 0.25)


def _movement(one: Box, other: Box, aspect: float) -> float:
    small, large = sorted(rows_for(box, aspect) for box in (one, other))
    middles = [(box.top + box.rows // 2, box.left + box.cols // 2) for box in (one, other)]
    return math.log2(large / small) + min(math.dist(*middles) / large, 2)


def _best_series(offers: list[_Offer], aspect: float) -> list[Box]:
    """One box from each offer. For each box, we keep only the best series that ends in it."""
    series = [(0.0, [box]) for box in offers[0].boxes]
    for offer in offers[1:]:
        series = [
            max(
                (score + seen - _COST_OF_MOVING * _movement(views[-1], box, aspect), [*views, box])
                for score, views in series
            )
            for box, seen in ((box, _seen(box, offer, aspect)) for box in offer.boxes)
        ]
    return max(series)[1]
