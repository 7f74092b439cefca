"""Notes on the things that a user asked for, and that a planned film will not show."""

from collections.abc import Sequence

from conway._errors import excerpt, note
from conway._picture import counts
from conway._picture.overlays.labels import Label
from conway._picture.shadings.activity import ByActivity
from conway._picture.shadings.history import EverAlive
from conway._picture.shadings.shading import Plain
from conway._picture.text import Font
from conway._plan.shots import Shot
from conway._request.option_values import AUTO
from conway._request.options import DEFAULTS
from conway._world.box import meets
from conway._world.sets import cropped, without
from conway._world.world import World

_MOST_COMPARED = 100_000


def note_what_will_not_show(shots: Sequence[Shot]) -> None:
    for shot in shots:
        options = shot.timeline.options
        if options.counts and max(shot.camera.scales) < counts.SMALLEST_CELL:
            note(
                f"cells under {counts.SMALLEST_CELL} pixels have no room for --counts; "
                "give a larger --cell or --resolution, or a smaller --camera box"
            )
        has_marks = isinstance(shot.timeline.first, World) and shot.timeline.first.marks
        if has_marks and options.style.shading is not EverAlive:
            note("the file's history and marks are not drawn; --theme history draws them")
        if options.style.shading not in (Plain, ByActivity) and (
            options.value_colours or options.value_names
        ):
            note(
                f"cells get the colours of their values, and not those of the {options.theme} theme"
            )
        if options.settled != DEFAULTS["settled"] and not options.style.ember:
            note("--settled changes only the activity theme")
        if options.legend and not shot.colouring.key:
            note("these colours have no key of their own; name a value, as in --legend 1=alive")
        for label in options.labels or ():  # A missing letter is refused now, and not mid-film.
            Font(20, options.font).pieces(label.text)
        _note_if_it_looks_frozen(shot)
    _note_unseen_labels(shots)


def _note_if_it_looks_frozen(shot: Shot) -> None:
    """Say if each frame is a whole number of periods after the one before."""
    timeline, clock = shot.timeline, shot.timeline.clock
    time = min(8, timeline.length - 2)
    if clock.first_speed != clock.last_speed or time < 1 or timeline.step < 2:
        return
    first, second, third = timeline.generations[time - 1 : time + 2]
    if not 0 < second - first == third - second or timeline.first.population > _MOST_COMPARED:
        return
    view, worlds = shot.camera.view(time).box, (second, second + 1, third)
    now, soon, later = (
        cropped(w.cells, view) for w in timeline.source.through(worlds, timeline.first)
    )
    in_a_generation, in_a_frame = (
        without(now, each).population + without(each, now).population for each in (soon, later)
    )
    if in_a_frame < in_a_generation / 4:
        note(
            f"the pattern will look frozen, because it repeats after the {third - second:,} "
            "generations from one frame to the next; change the speed a little"
        )


def _note_unseen_labels(shots: Sequence[Shot]) -> None:
    is_seen: dict[Label, bool] = {}
    for timeline, _, camera, *_ in shots:
        if labels := [
            label for label in timeline.options.labels or () if label != AUTO and not label.part
        ]:
            times = range(0, timeline.length, timeline.length // 50 + 1)
            views = [camera.view(time).box for time in (*times, timeline.length - 1)]
            for label in labels:
                is_in_view = (meets(view, label.box) for view in views)
                is_seen[label] = is_seen.get(label, False) or any(is_in_view)
    for text, (row, col, *_), *_ in (label for label, seen in is_seen.items() if not seen):
        note(f"the label {excerpt(text)}, at row {row} and column {col}, is never in view")
