"""`--label auto`: spotting the known objects in view, by their shapes alone."""

from collections import deque
from functools import cache
from itertools import count

from conway._analysis import objects
from conway._analysis.census import as_object, as_set
from conway._analysis.objects import NAMES, Shape, clusters
from conway._files.formats import apgcode
from conway._picture.overlays.labels import Label
from conway._picture.overlays.overlay import Shown
from conway._rules.life_like import CONWAY
from conway._world.box import Box, contains, grown, moved
from conway._world.sets import cropped

_MOST_LABELS = 30
_MOST_CELLS = 5000
_SMALLEST_CELL = 1.5
"""In pixels. Further out an object cannot be seen, so its name would help no one."""
_FARTHEST_STEP = 4
"""An object of the same name this near to where one was is taken to be the same."""
_PATIENCE = 12
"""Frames for which a label waits for its object, which a passing spark may hide."""


class AutoLabels:
    """Gives the labels of each frame. An object keeps its label's key, and so its tag's place."""

    def __init__(self) -> None:
        self._labels: list[Label] = []
        self._lost: deque[list[Label]] = deque(maxlen=_PATIENCE)
        self._keys = count(1)

    def __call__(self, shown: Shown) -> list[Label]:
        view, earlier = shown.view.box, self._labels
        old: list[Label] = []
        new: list[Label] = []
        for name, box in _spotted(shown):
            if was := _claim(name, box, [earlier, *self._lost]):
                old.append(Label(name, box, was.key))
            elif contains(view, box):
                new.append(Label(name, box, next(self._keys)))
        self._lost.appendleft(earlier)
        # If there are too many, each name is shown once before any is shown twice.
        names = [label.text for label in old + new]
        repeats = {label: names[:n].count(label.text) for n, label in enumerate(old + new)}
        self._labels = (old + sorted(new, key=repeats.__getitem__))[:_MOST_LABELS]
        return list(self._labels)


def _claim(name: str, box: Box, unclaimed: list[list[Label]]) -> Label | None:
    """Take the label that this object had, from those of the last frame and then earlier ones."""
    for age, labels in enumerate(unclaimed):
        for label in labels:
            if label.text == name and _distance(label.box, box) <= _FARTHEST_STEP + age // 2:
                labels.remove(label)
                return label
    return None


def _spotted(shown: Shown) -> list[tuple[str, Box]]:
    if shown.view.scale < _SMALLEST_CELL:
        return []
    cells = cropped(shown.world.cells, grown(shown.view.box, 20))
    if cells.population > _MOST_CELLS:
        return []
    known, spotted = _known_shapes(), []
    groups: list[Shape] = []
    for wide in clusters(as_set(cells), 3):  # In some phases a large object has wider gaps.
        groups += [wide] if objects.at_origin(wide) in known else clusters(wide, 2)
    for cluster in groups:
        # Objects may stand as close as that, as the blinkers of a traffic light do.
        parts = [cluster] if objects.at_origin(cluster) in known else list(clusters(cluster, 1))
        if all(objects.at_origin(part) in known for part in parts):
            for part in parts:
                name, box = known[objects.at_origin(part)]
                spotted.append((name, moved(box, *objects.corner(part))))
    return spotted


@cache
def _known_shapes() -> dict[Shape, tuple[str, Box]]:
    """For every phase and image of each object, its name and a box that holds all its phases."""
    known = {}
    for code, name in NAMES.items():
        found = as_object(objects.at_origin(as_set(apgcode.decode(code).cells)), CONWAY, 15)
        assert found is not None
        for phase in found.phases:
            room = phase if any(found.shift) else phase.union(*found.phases)
            for image, rooms in zip(objects.images(phase), objects.images(room), strict=True):
                top, left = objects.corner(image)
                box = objects.box_of(objects.moved(rooms, -top, -left))
                known[objects.at_origin(image)] = name, box
    return known


def _distance(one: Box, other: Box) -> int:
    return max(abs(one.top - other.top), abs(one.left - other.left))
