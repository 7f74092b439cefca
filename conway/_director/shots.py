"""From a story to its shots, each with its beat, its camera and its words."""

import math
from fractions import Fraction
from itertools import accumulate
from typing import NamedTuple

from conway._analysis.census import is_isotropic
from conway._analysis.proofs import has_lifes_geometry
from conway._director import words
from conway._director.history import History
from conway._director.pace import Beat, beats_of, frame_counts
from conway._director.places import side_of
from conway._director.point import Label, Passage, Story
from conway._director.views import are_far_apart, close_views, framed, rows_for, views_of
from conway._errors import OptionError
from conway._world.box import Box, bottom, grown, union

_OPENING_SECONDS, _READING_SECONDS = 1.3, 4
"""How long the first generation is held, and how long the words about the pattern stay."""
_LAST_PAUSE, _SHORT_PAUSE = 2.7, 1.2
_VISIT_SPEED, _VISIT_SECONDS = 15, 3
_SHORTEST, _LONGEST = 4, 58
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


def should_turn(story: Story, shape: float) -> bool:
    """Whether the pattern should lie on its side. Under some rules it would then run otherwise."""
    first, history = story.history.first, story.history
    if not (has_lifes_geometry(first) and first.surface.is_open and is_isotropic(first.rule)):
        return False
    passage = story.passages[-1]
    box = passage.view if passage.holds_from < math.inf else history.busy_box(0, passage.last)
    box = box or story.opening
    return rows_for(box, shape) > _WORTH_TURNING * rows_for(Box(0, 0, box.cols, box.rows), shape)


def takes_of(story: Story, introduction: str, quoted: str, fps: float, shape: float) -> list[Take]:
    """All takes of the film, for a frame whose width is `shape` times its height."""
    last_words = words.unproved(story.growth, quoted)
    view, pause = story.opening, Beat(0, 0, pause=_OPENING_SECONDS)
    takes = [Take("Introduce the pattern.", pause, (view, view), "", story.label, True)]
    for passage in story.passages:
        is_last, is_cut = passage is story.passages[-1], len(takes) > 1 or passage.first > 0
        start = passage.view if is_cut and passage.view else story.opening
        own = _takes_in(story.history, passage, start, fps, shape)
        if own and is_cut:
            own[0] = own[0]._replace(is_after_a_cut=True)
        # A pattern that never stops is seen at work while the last words are read.
        pause = Beat(passage.last, passage.last, pause=_SHORT_PAUSE)
        pause = pause._replace(pause=_LAST_PAUSE) if is_last and not passage.goes_on else pause
        view, caption = own[-1].views[1] if own else start, passage.words or last_words
        if passage.goes_on and own:
            own[-1] = own[-1]._replace(caption=caption)
        why = "Show the point." if is_last else "Show what this reaction makes."
        close = passage.label and grown(passage.label[1], side_of(passage.label[1]) // 3 + 2)
        if (
            is_last
            and passage.closes_in
            and close
            and rows_for(close, shape) < 0.7 * rows_for(view, shape)
        ):
            own.append(Take("Move close.", pause._replace(pause=1), (view, close), caption))
            view, pause = close, pause._replace(pause=pause.pause - 0.5)
        takes += [*own, Take(why, pause, (view, view), caption, passage.label)]
    times = accumulate((take.beat.seconds for take in takes), initial=0)
    for number, (take, time) in enumerate(zip(takes, times, strict=False)):
        usual = introduction if time < _READING_SECONDS else words.GENERATION
        caption = take.caption or usual or words.GENERATION * bool(number)
        has_graph = story.growth == "quadratic" and time > _READING_SECONDS
        takes[number] = take._replace(caption=caption, has_graph=has_graph)
    return takes


def placed(take: Take, history: History, shape: float, *, is_turned: bool) -> Take:
    """The take with whole frames for its views. Its boxes turn with the pattern, clockwise."""
    extent, board = history.run.origin.extent, history.first.surface.box

    def turned(box: Box) -> Box:
        top, left = extent.top + box.left - extent.left, extent.left + bottom(extent) - bottom(box)
        return Box(top, left, box.cols, box.rows) if is_turned else box

    first, last = (framed(turned(view), shape, board) for view in take.views)
    label = take.label and (take.label[0], turned(take.label[1]))
    return take._replace(views=(first, last), label=label)


def _takes_in(
    history: History, passage: Passage, start: Box, fps: float, shape: float
) -> list[Take]:
    takes, beats = list[Take](), beats_of(passage, fps)
    # A large pattern is first seen whole, and then closely at places where it works.
    speed = min(passage.speed, _VISIT_SPEED)
    stay = round(speed * _VISIT_SECONDS)
    ages = [stay // 2 + stay * k for k in range(2) if stay * (k + 2) <= passage.last]
    for view in close_views(history, start, ages * passage.goes_on, shape):
        beat = Beat(stay * len(takes), stay * (len(takes) + 1), (speed, speed))
        takes.append(Take("Look closely.", beat, (view, view), "", is_after_a_cut=True))
    if takes:
        first = takes[-1].beat.last
        passage = passage._replace(first=first, slow=[(first, max(first, passage.slow[0][1]))])
        beats, start = beats_of(passage, fps), union(start, history.busy_box(first, first))
    views, is_cut = views_of(history, passage, beats, start, shape), bool(takes)
    for beat, view, later in zip(beats, views, views[1:], strict=False):
        why = "Follow it closely." if max(beat.speeds) <= fps else "Let time pass."
        is_far = are_far_apart(view, later, shape) and beat is not beats[-1]
        takes.append(Take(why, beat, (view, view if is_far else later), "", None, is_cut))
        is_cut = is_far
    return takes


def fitted(takes: list[Take], fps: Fraction, seconds: float | None) -> list[Take]:
    """The takes, made quicker or slower so that the film has that length, or a usual one."""
    cuts = [take.is_after_a_cut for take in takes]

    def at_speed(factor: float) -> list[Beat]:
        opening = takes[0].beat._replace(pause=min(takes[0].beat.pause, (seconds or _SHORTEST) / 3))
        return [opening, *(take.beat.quicker(factor, float(fps)) for take in takes[1:])]

    natural = sum(frame_counts(beats := at_speed(1), fps, cuts))
    wanted = (
        round(fps * Fraction(str(seconds)))
        if seconds
        else min(max(natural, round(_SHORTEST * fps)), int(_LONGEST * fps))
    )
    if wanted != natural:
        slow, quick = 1e-4, 1e4
        for _ in range(30):
            factor = (slow * quick) ** 0.5
            is_too_long = sum(frame_counts(at_speed(factor), fps, cuts)) > wanted
            slow, quick = (factor, quick) if is_too_long else (slow, factor)
        beats = at_speed(quick)
    counts = frame_counts(beats, fps, cuts)
    if sum(counts) > wanted:
        raise OptionError(
            f"{seconds:g} seconds at {float(fps):g} fps are too few frames for this film"
        )
    counts[-1] += wanted - sum(counts)  # The last pause takes the frames that are left.
    beats = [
        b._replace(pause=float(n / fps)) if b.pause else b
        for b, n in zip(beats, counts, strict=True)
    ]
    return [take._replace(beat=beat) for take, beat in zip(takes, beats, strict=True)]
