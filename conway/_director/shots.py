"""From a story to its shots, each with its beat, its camera and its words."""

import math
from collections.abc import Iterator
from itertools import accumulate
from typing import NamedTuple

from conway._analysis.census import is_isotropic
from conway._analysis.objects import Shape
from conway._analysis.proofs import has_lifes_geometry
from conway._director import words
from conway._director.history import History
from conway._director.pace import Beat, beats_of, frame_counts
from conway._director.story import Label, Passage, Story
from conway._director.subject import Captions
from conway._director.views import are_far_apart, close_views, framed, rows_for, views_of
from conway._errors import OptionError
from conway._request.options import Options
from conway._world.box import Box, grown, side_of, turned_clockwise, union

_OPENING_SECONDS, _READING_SECONDS = 1.3, 4
"""How long the first generation is held, and how long the words about the pattern stay."""
_LAST_PAUSE, _SHORT_PAUSE, _GLANCE = 2.3, 1.2, 0.8
_VISITS, _VISIT_SPEED, _VISIT_SECONDS = 2, 15, 3
_SHORTEST, _LONGEST = 4, 58
_LETTERS_IN_A_LINE = 75
_WORTH_TURNING = 1.3
"""A pattern is turned if its cells are then so many times as large."""


class Take(NamedTuple):
    """One line of the script."""

    why: str
    beat: Beat
    views: tuple[Box, Box]
    """At its start and at its end."""
    caption: str
    label: Label | None = None
    is_after_a_cut: bool = False
    has_graph: bool = False
    cells: Shape | None = None
    """As in `Passage`."""


def should_turn(story: Story, aspect: float) -> bool:
    """Whether the pattern should lie on its side. Under some rules it would then run otherwise."""
    first, history = story.history.first, story.history
    if not (has_lifes_geometry(first) and first.surface.is_open and is_isotropic(first.rule)):
        return False
    passage = story.passages[-1]
    box = passage.view if passage.holds_from < math.inf else history.busy_box(0, passage.last)
    box = box or story.opening
    return rows_for(box, aspect) > _WORTH_TURNING * rows_for(Box(0, 0, box.cols, box.rows), aspect)


def takes_of(story: Story, captions: Captions, fps: float, aspect: float) -> list[Take]:
    """All takes of the film, for a frame whose width is `aspect` times its height."""
    takes = list[Take]()
    for passage in story.passages:
        start = passage.view if passage.view and (takes or passage.first) else story.opening
        pause = Beat(passage.first, passage.first, pause=_GLANCE if takes else _OPENING_SECONDS)
        label = None if takes else story.label
        opening = Take("Show how it begins.", pause, (start, start), "", label, is_after_a_cut=True)
        *own, last = opening, *_takes_in(story.history, passage, start, fps, aspect)
        said = passage.words or words.unproved(story.growth, captions.last)
        own += _ending(passage, last, said, aspect, is_last=passage is story.passages[-1])
        takes += [take._replace(cells=passage.cells) for take in own]
    return takes


def introduced(takes: list[Take], story: Story, captions: Captions) -> Iterator[Take]:
    """The takes, with the words about the pattern in those that have none of their own."""
    times = accumulate((take.beat.seconds for take in takes), initial=0.0)
    for take, time in zip(takes, times, strict=False):
        usual = (captions.first, captions.second, "")[min(int(time / _READING_SECONDS), 2)]
        caption = take.caption or usual or (words.GENERATION if time else "")
        has_graph = story.growth == "quadratic" and time > _READING_SECONDS
        yield take._replace(caption=caption, has_graph=has_graph)


def _ending(
    passage: Passage, before: Take, said: str, aspect: float, *, is_last: bool
) -> list[Take]:
    """The take `before`, and those that name the point. What moves goes on moving in them."""
    view, label, age = before.views[1], passage.label, passage.last
    if passage.goes_on and not label:
        rest = Take("End.", Beat(age, age, pause=_GLANCE / 2), (view, view), said)
        return [before._replace(caption=said), rest]
    takes = [before]
    if label and is_last and passage.closes_in:
        close = grown(label[1], side_of(label[1]) // 3 + 2)
        if rows_for(close, aspect) < 0.7 * rows_for(view, aspect):
            takes.append(Take("Move close.", Beat(age, age, pause=_GLANCE), (view, close), said))
            view = close
    seconds = _LAST_PAUSE if is_last else _SHORT_PAUSE
    if passage.runs_on and is_last:
        beat = Beat(age, age + passage.runs_on, (passage.runs_on / _LAST_PAUSE,) * 2)
        takes.append(Take("Show it at work.", beat, (view, view), said, label))
        age, seconds = beat.last, _GLANCE
    pause = Beat(age, age, pause=seconds)
    return [*takes, Take("Name the point.", pause, (view, view), said, label)]


def placed(
    takes: list[Take], story: Story, captions: Captions, aspect: float, *, is_turned: bool
) -> list[Take]:
    """The takes with whole frames for their views. Boxes turn with the pattern, clockwise."""
    history = story.history
    extent, board = history.run.origin.extent, history.first.surface.box

    def turned(box: Box) -> Box:
        return turned_clockwise(box, extent) if is_turned else box

    def frame(view: Box) -> Box:
        lines = 2 + len(captions.first) // _LETTERS_IN_A_LINE
        return framed(turned(view), aspect, board, lines)

    return [
        take._replace(
            views=(frame(take.views[0]), frame(take.views[1])),
            label=take.label and (take.label[0], turned(take.label[1])),
        )
        for take in takes
    ]


def _takes_in(
    history: History, passage: Passage, start: Box, fps: float, aspect: float
) -> list[Take]:
    takes, beats = list[Take](), beats_of(passage, fps)
    # A large pattern is first seen whole, and then closely at places where it works.
    speed, action = min(passage.speed, _VISIT_SPEED), history.busy_box(0, passage.last)
    spreads = passage.holds_from == math.inf and side_of(action) > 1.3 * side_of(start)
    stay, visits = round(speed * _VISIT_SECONDS), 1 if spreads or passage.label else _VISITS
    ages = [stay // 2 + stay * k for k in range(visits) if stay * (k + 2) <= passage.last]
    for view in close_views(history, start, ages if passage.goes_on else [], aspect):
        beat = Beat(stay * len(takes), stay * (len(takes) + 1), (speed, speed))
        takes.append(Take("Look closely.", beat, (view, view), "", is_after_a_cut=True))
    if takes:
        first = takes[-1].beat.last
        # From so far away, single steps cannot be followed. Only growth is worth a long look.
        seconds = passage.seconds if spreads else passage.seconds / 2
        passage = passage._replace(first=first, slow=[], seconds=seconds)
        beats, start = beats_of(passage, fps), union(start, history.busy_box(first, first))
    views, is_cut = views_of(history, passage, beats, start, aspect), bool(takes) and not spreads
    if takes and spreads:
        views[0] = takes[-1].views[1]
    elif takes and passage.holds_from < math.inf:
        views[0] = views[-1]
    for beat, view, later in zip(beats, views, views[1:], strict=False):
        why = "Follow it closely." if max(beat.speeds) <= fps else "Let time pass."
        is_far = are_far_apart(view, later, aspect) and beat is not beats[-1]
        takes.append(Take(why, beat, (view, view if is_far else later), "", None, is_cut))
        is_cut = is_far
    return takes


def fitted(takes: list[Take], options: Options) -> list[Take]:
    """The takes, made quicker or slower so that the film has the right length."""
    fps, cuts = options.fps, [take.is_after_a_cut for take in takes]
    longest_pause = (options.seconds or _LONGEST) / 3

    def at_speed(factor: float) -> list[Beat]:
        """The first and the last pause are for reading, so they are shortened only if they must."""
        beats = [take.beat.quicker(factor, float(fps)) for take in takes]
        for end in 0, -1:
            beats[end] = takes[end].beat._replace(pause=min(takes[end].beat.pause, longest_pause))
        return beats

    natural = sum(frame_counts(beats := at_speed(1), fps, cuts))
    usual = min(max(natural, round(_SHORTEST * fps)), int(_LONGEST * fps))
    wanted = usual if options.seconds is None else options.length(_SHORTEST)
    if wanted != natural:
        slow, quick = 1e-4, 1e4
        for _ in range(30):
            factor = (slow * quick) ** 0.5
            is_too_long = sum(frame_counts(at_speed(factor), fps, cuts)) > wanted
            slow, quick = (factor, quick) if is_too_long else (slow, factor)
        beats = at_speed(quick)
    counts = frame_counts(beats, fps, cuts)
    if sum(counts) > wanted:
        seconds = options.seconds or _LONGEST
        raise OptionError(
            f"{seconds:g} seconds at {float(fps):g} fps are too few frames for this film"
        )
    counts[-1] += wanted - sum(counts)  # The last pause takes the frames that are left.
    beats = [
        b._replace(pause=float(n / fps)) if b.pause else b
        for b, n in zip(beats, counts, strict=True)
    ]
    return [take._replace(beat=beat) for take, beat in zip(takes, beats, strict=True)]
