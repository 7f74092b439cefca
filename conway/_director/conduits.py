"""The moment at which a conduit gives its output.

A conduit is a machine of *catalysts*, which are disturbed by a reaction and then come back. What
follows its output is only a wreck, because nothing is there to take the output. We know the output

    by a mark      Many files show its place with some of its cells, which die at once.
    by its shape   A Herschel, or the shape of the input, appears as the last catalyst is touched.
    by the time    It is what is still busy when the last catalyst is back.
"""

from functools import reduce
from itertools import pairwise
from typing import NamedTuple

from conway._analysis.census import as_set
from conway._analysis.objects import Shape, at_origin, box_of, clusters, images, near
from conway._director.history import History, Track, name_of_shape
from conway._director.reactions import LONGEST_MACHINE, QUIET
from conway._world.box import Box, grown, meets, side_of, union
from conway._world.sets import cropped

_LONGEST_PAUSE, _LIFE_OF_A_MARK = 150, 6
"""In generations."""
_NEAR_THE_LAST_TOUCH = range(-70, 100)
"""When an output may appear, counted from the time at which the last catalyst is first touched."""
_MOST_INPUTS = 3


class Output(NamedTuple):
    """The moment at which a conduit has done its work."""

    age: int
    box: Box
    name: str
    input: Track
    machine: Box


def output_of(history: History) -> Output | None:
    """The output, if the pattern is a conduit."""
    if not (tracks := history.tracks):
        return None
    soon = as_set(history.at(_LIFE_OF_A_MARK).cells)
    catalysts = [stator for track in tracks if (stator := _stator(track))]
    loose = [track for track in tracks if not track.alone and len(track.cells) > 3]
    marks = [track.cells for track in loose if soon.isdisjoint(near(track.cells, 2))]
    ships = [track for track in tracks if track.travels]
    inputs = [track for track in loose if track.cells not in marks] or ships
    if not (catalysts and inputs) or max(len(inputs), len(ships)) > _MOST_INPUTS:
        return None
    horizon = min(history.looks[-1].age, LONGEST_MACHINE)
    room = grown(history.first.bounds or history.first.extent, QUIET)
    run = [as_set(cropped(history.at(age).cells, room)) for age in range(horizon + 1)]
    touches = _touches(run, catalysts)
    # Any explosion may brush one small object of its own ash.
    is_machine = len(touches) >= (1 if any(track.name for track in inputs) else 2)
    if not (marks or is_machine):
        return None
    machine = reduce(union, map(box_of, touches or marks))
    entering = min(inputs, key=lambda track: side_of(union(box_of(track.cells), machine)))

    def output(age: int, piece: Shape) -> Output:
        return Output(age, box_of(piece), name_of_shape(piece, history.first), entering, machine)

    for age in range(_LIFE_OF_A_MARK, horizon + 1):
        for mark in filter(run[age].issuperset, marks):
            piece = frozenset().union(*clusters(run[age], 1, starts=sorted(mark)))
            if len(piece) < 2 * len(mark):
                return output(age, piece)
    if not is_machine:
        return None
    touched, own = max(touches.values())[0], set(map(at_origin, images(entering.cells)))
    for age in (touched + each for each in sorted(_NEAR_THE_LAST_TOUCH, key=abs)):
        for piece in clusters(run[age], 1) if QUIET < age <= horizon else ():
            is_known = name_of_shape(piece, history.first) == "Herschel"
            is_known |= not entering.alone and at_origin(piece) in own
            if is_known and not meets(box_of(piece), box_of(entering.cells)):
                return output(age, piece)
    age = max(back for _, back in touches.values())
    busy, later = history.busy_box(age, age), age + 2 * QUIET
    goes_on = later <= horizon and history.busy_box(later, later)
    return Output(age, busy, "", entering, machine) if busy and goes_on else None


def _touches(run: list[Shape], catalysts: list[Shape]) -> dict[Shape, tuple[int, int]]:
    """When each catalyst is first disturbed and when it is back, until one is lost for good."""
    found, ruin = {}, len(run)
    for cells in catalysts:
        is_whole = [cells <= alive for alive in run]
        if False in is_whole:
            start = is_whole.index(False)
            ages = range(start, min(start + _LONGEST_PAUSE, len(run)))
            if back := next((age for age in ages if all(is_whole[age : age + 8])), 0):
                found[cells] = start, back
            else:
                ruin = min(ruin, start)
    starts = sorted(start for start, _ in found.values() if start < ruin)
    # After a long pause it is only the ash, or one of its gliders, that touches something.
    ruin = next((later for age, later in pairwise(starts) if later - age > _LONGEST_PAUSE), ruin)
    return {cells: times for cells, times in found.items() if times[0] < ruin}


def _stator(track: Track) -> Shape:
    """The cells that are alive in all phases of an object that stays."""
    if not track.alone or track.travels:
        return frozenset()
    return frozenset.intersection(*map(track.cells_at, range(len(track.alone.phases))))
