"""Notes on the things that a user asked for, and that a planned film will not show."""

from collections.abc import Sequence

from conway._errors import excerpt, note
from conway._film.option_values import AUTO
from conway._film.shots import Shot
from conway._picture import counts
from conway._picture.overlays.labels import Label
from conway._picture.shadings.history import History
from conway._picture.text import note_unshowable
from conway._world.box import overlap


def note_what_will_not_show(shots: Sequence[Shot]) -> None:
    for shot in shots:
        options = shot.timeline.options
        if options.counts and max(shot.camera.scales) < counts.SMALLEST_CELL:
            note(
                f"cells under {counts.SMALLEST_CELL} pixels have no room for --counts; "
                "give a larger --cell or --resolution, or a smaller --camera box"
            )
        if shot.timeline.first.marks and options.style.shading is not History:
            note("the file's history and marks are not drawn; --theme history draws them")
        note_unshowable(options.style.caption, options.font, "the caption")
        note_unshowable(options.title or "", options.font, "the title")
        for label in options.labels or ():
            note_unshowable(label.text, options.font, "a label")
    _note_unseen_labels(shots)


def _note_unseen_labels(shots: Sequence[Shot]) -> None:
    is_seen: dict[Label, bool] = {}
    for timeline, _, camera, *_ in shots:
        if labels := [label for label in timeline.options.labels or () if label != AUTO]:
            times = range(0, timeline.length, timeline.length // 50 + 1)
            views = [camera.view(time).box for time in (*times, timeline.length - 1)]
            for label in labels:
                is_in_view = (0 not in overlap(view, label.box)[2:] for view in views)
                is_seen[label] = is_seen.get(label, False) or any(is_in_view)
    for text, (row, col, *_), _ in (label for label, seen in is_seen.items() if not seen):
        note(f"the label {excerpt(text)}, at row {row} and column {col}, is never in view")
