"""Choosing the shots that show what a pattern does.

Every film opens with a pause that introduces the pattern. What follows depends on what was seen:

    It takes time to settle     each event slowly, the waits between them quickly, then the result
    It repeats from the start   whole periods, and then the stream or the trail if it makes one
    It was only seen to grow    ever faster and wider, until the shape of its growth is plain
    It was only seen to work    close on a working part, and then the whole of it

A pattern that is too large for its cells to be seen always begins with a close view.
"""

import math
import re
from typing import NamedTuple

from conway._analysis.emitters import working_part
from conway._analysis.fate import Fate
from conway._director import views, words
from conway._director.growth import Outlook, outlook_of
from conway._director.novelty import Event
from conway._director.observing import Observation
from conway._director.pace import Shots, mean_speed
from conway._director.ships import ships_in
from conway._director.views import LARGE, framed, holding, main_part, moving_to
from conway._files.remarks import Remarks
from conway._film.camera.survey import height_of_view
from conway._rules.life_like import CONWAY
from conway._world.box import Box, grown, overlap, union
from conway._world.parts import MOST_GENERATIONS

_SLOW, _BRISK = 7, 14
"""Generations a second: for watching single cells, and for watching objects."""
_MOST_EVENTS = 3
_MOST_LABELS = 8
_ZOOM_OF_ONE_MOVE = 4
_MOST_WORK_TO_FOLLOW = 3e8
"""Cells times generations. Following needs the run twice, so a larger one gets moves instead."""


class Subject(NamedTuple):
    """What the film calls its pattern."""

    name: str
    author: str

    @staticmethod
    def of(remarks: Remarks, fallback: str) -> "Subject":
        """From what its file says. Many files give only their own name, with its suffix."""
        name = re.sub(r"(?i)\.(rle|cells|lif|mc)$", "", remarks.name.strip())
        return Subject(name or fallback or "A pattern", remarks.author)


def tell(seen: Observation, subject: Subject, shots: Shots, end: int | None) -> None:
    """Write the shots. `end` is the age at which the user wants the film to end, if any."""
    story, fate = _Story(seen, subject, shots), seen.fate
    if end is not None:
        story.until(end)
    elif fate is None:
        outlook = outlook_of(seen.samples or [seen.first])
        (story.growth if outlook.spreads else story.machine)(outlook)
    elif story.begins_at_once(fate):
        story.repetition(fate)
    else:
        story.settling(fate)


class _Story:
    def __init__(self, seen: Observation, subject: Subject, shots: Shots) -> None:
        self._seen, self._subject, self._shots = seen, subject, shots
        self._first = seen.first
        self._bounds = seen.first.running.bounds or seen.first.extent

    # The four kinds of story.

    def settling(self, fate: Fate) -> None:
        shots, age = self._shots, fate.age or 0
        events = _joined_events(self._seen.events or [], self._first.generation, age)
        self._colour_the_ships(fate, age)
        self._open_on_the_action(events, age)
        for number, (first, last) in enumerate(events):
            self._wait_until(first - 4, "first" if number == 0 else "next")
            seconds = (5 + 4.5 * math.log2(1 + (last - shots.age) / 60)) / math.sqrt(len(events))
            why = "Something new happens here.", "Slow down for the last of the action."
            shots.hurry(
                why,
                last,
                seconds,
                max(shots.slow(_SLOW), min(shots.speed, _BRISK)),
                shots.slow(_SLOW + 2),
            )
        self._wait_until(age, "last")
        heading, caption = words.ending(self._subject.name, fate, self._seen.census)
        shots.set(heading=heading, caption=caption)
        if fate.emitter:
            self._stream_or_trail(fate, fate.period or 1)
            return
        objects = sum((self._seen.census or {}).values())
        if 0 < objects <= _MOST_LABELS and self._first.rule == CONWAY:
            shots.set(label="auto")
        period = fate.period or 1
        if fate.kind in ("dies", "still life"):
            shots.pause("End on what is left.", 3.4)
        else:
            speed = shots.slow(max(_SLOW, period / 4))
            periods = max(round(4 * speed * shots.stretch / period), 1)
            whole = periods * period if period <= 6 * speed else round(4 * speed)
            shots.ramp("End on what is left.", shots.age + whole, speed, speed)

    def repetition(self, fate: Fate) -> None:
        """A pattern that repeats, in place or on the move, from the start or nearly."""
        shots, period = self._shots, fate.period or 1
        velocity = views.velocity_of(fate.shift, period)
        box = framed(self._in_all_phases(fate), self._first)
        if any(velocity):
            shots.set(travel=",".join(map(str, velocity)), grid="")
        is_large = height_of_view(box) > LARGE
        elapsed = self._first.generation - self._seen.run.origin.generation
        close = is_large and views.at_the_start(views.close_view(self._seen), velocity, elapsed)
        self._introduce(holding(close or box))
        if fate.kind == "still life":
            shots.set(caption=words.verdict(fate).capitalize())
            shots.set(**{"camera": moving_to(box)} if close else {})
            shots.pause("Nothing will ever change.", 4 if close else 1.8)
            return
        speed = shots.slow(min(max(1.6 * period**0.6, 3, 8 * any(velocity)), 24))
        if close:
            shots.steady("See single cells at work.", max(speed, 10), 4)
            shots.set(camera=moving_to(box))
            shots.steady("Pull back to see all of it.", max(speed, 10), 5)
        elif period > 3 * speed:
            shots.steady("Begin slowly.", speed, 3)
        else:
            self._whole_periods("Watch it repeat.", period, speed, 3)
        verdict = words.verdict(fate)
        if not fate.emitter:
            shots.set(caption=verdict[0].upper() + verdict[1:])
            self._whole_periods("End with a whole period.", period, speed, 4.5)
            return
        if shots.age < period:
            self._whole_periods("Finish one period.", period, speed, 0)
        shots.set(
            caption=verdict[0].upper() + verdict[1:]
            if not fate.age
            else words.ending("", fate, None)[1]
        )
        self._stream_or_trail(fate, period)

    def growth(self, outlook: Outlook) -> None:
        shots, end = self._shots, outlook.end
        last = self._seen.at(end)
        if outlook.needs_a_graph:
            shots.set(graph="")
        is_large = height_of_view(self._bounds) > LARGE
        follows = end * last.population < _MOST_WORK_TO_FOLLOW and not is_large
        if follows:
            self._introduce("follow" if outlook.law else "action")
        else:
            self._open_and_pull_back(framed(self._seen.bounds_within(0, 60), self._first), 16)
        first, seconds = max(shots.speed, shots.slow(_SLOW)), 10 + 1.5 * math.log2(1 + end / 50)
        whole = framed(main_part(last), last)
        closing = max(height_of_view(whole) / 15, first)
        top = shots.top_speed(end, seconds, first, closing, 0.85)
        start, turn = (
            shots.age,
            shots.age + round(0.85 * seconds * shots.stretch * mean_speed(first, top)),
        )
        turn = min(turn, end)
        for age, box in [(turn, None)] if follows else self._widening_views(start, turn):
            shots.set(**{"camera": moving_to(box)} if box else {})
            # In a geometric ramp, the speed rises in step with the generations.
            speed = first + (top - first) * (age - start) / max(turn - start, 1)
            shots.ramp("Speed up as it grows.", age, max(shots.speed, first), speed)
        shots.set(**{} if follows else {"camera": moving_to(whole)})
        shots.ramp("The shape of its growth is plain now.", end, top, closing)
        self._end_so_far(outlook.law)

    def machine(self, outlook: Outlook) -> None:
        shots, end = self._shots, outlook.end
        last = self._seen.at(end)
        whole = framed(union(main_part(last), self._bounds), last)
        speed = max(end / (17 * shots.stretch), shots.slow(_BRISK))
        if outlook.needs_a_graph:
            shots.set(graph="")
        self._open_and_pull_back(whole, speed * 0.6)
        shots.ramp(
            "Run fast enough to see it work.", end, max(shots.speed, speed * 0.6), speed * 1.4
        )
        self._end_so_far(outlook.law)

    def until(self, end: int) -> None:
        """The story as far as the age that the user has chosen."""
        shots, fate = self._shots, self._seen.fate
        is_known = fate is not None and (fate.age or 0) <= end
        if fate and is_known and fate.shift and not fate.emitter and not fate.age:
            shots.set(travel=",".join(map(str, views.velocity_of(fate.shift, fate.period or 1))))
            self._introduce(holding(framed(self._in_all_phases(fate), self._first)))
        elif self._fills_its_board() or height_of_view(self._bounds) > LARGE:
            self._introduce(
                holding(framed(union(main_part(self._seen.at(end)), self._bounds), self._first))
            )
        else:
            self._introduce("action" if fate and fate.kind == "settles" else "follow")
        why = "Run to the generation that was asked for.", "Slow down for the end."
        seconds = 5 + 3.5 * math.log2(1 + min(end, 10**4) / 60)
        shots.hurry(why, end, seconds, shots.slow(_SLOW), shots.slow(_SLOW))
        if not (fate and is_known):
            self._end_so_far(None)
            return
        heading, caption = words.ending(self._subject.name, fate, self._seen.census)
        verdict = words.verdict(fate)
        shots.set(
            **{"heading": heading, "caption": caption}
            if fate.age
            else {"caption": f"It is {verdict}"}
        )
        shots.pause("End on what was found.", 3)

    def begins_at_once(self, fate: Fate) -> bool:
        """Whether the fate is the whole story, because little or nothing comes before it."""
        if not fate.emitter or not fate.age:
            return not fate.age
        # A gun or a puffer that is there from the start only has to fill its stream.
        ships = ships_in(self._first)
        if 2 * sum(map(len, ships)) > self._first.population:
            return False
        engine = self._in_all_phases(fate)
        shared = overlap(grown(engine, 4), self._bounds)
        is_there = 2 * shared.rows * shared.cols >= min(
            engine.rows * engine.cols, self._bounds.rows * self._bounds.cols
        )
        return is_there and (bool(fate.shift) or fate.age <= 4 * (fate.period or 1))

    # Their parts.

    def _introduce(self, camera: str) -> None:
        heading, caption = words.introduction(*self._subject, self._first)
        self._shots.set(title=heading, caption=caption, camera=camera)
        self._shots.pause("Introduce the pattern.", 2.4)
        self._shots.set(caption=words.GENERATION)
        if heading != self._subject.name:
            self._shots.set(heading=self._subject.name)

    def _fills_its_board(self) -> bool:
        board = self._first.surface.box
        return bool(board and 2 * height_of_view(self._bounds) > height_of_view(board))

    def _open_and_pull_back(self, whole: Box, speed: float) -> None:
        """Open close on a working part, and pull back to the whole while reaching that speed."""
        shots = self._shots
        is_crowded = self._first.population > whole.rows * whole.cols / 8
        if height_of_view(whole) <= (35 if is_crowded else LARGE / 2):
            self._introduce(holding(whole))
            return
        self._introduce(holding(views.close_view(self._seen)))
        slow = shots.slow(_SLOW / 2 if is_crowded else 10)
        shots.steady("See single cells at work.", slow, 3.5)
        shots.set(camera=moving_to(whole))
        speed = max(speed, slow)
        distance = max(round(5 * shots.stretch * mean_speed(slow, speed)), 1)
        shots.ramp("Pull back to see all of it.", shots.age + distance, slow, speed)

    def _open_on_the_action(self, events: list[tuple[int, int]], age: int) -> None:
        """Introduce a pattern that settles, with a camera that will keep its action in view."""
        action = Box(0, 0, 0, 0)
        for event in self._seen.events or ():
            action = union(action, event.box)
        is_large, board = height_of_view(self._bounds) > LARGE, self._first.surface.box
        if action.rows and 3 * height_of_view(action) < height_of_view(self._bounds) > LARGE / 2:
            self._introduce(holding(framed(self._bounds, self._first)))
            self._shots.set(camera=moving_to(framed(grown(action, 8), self._first)))
        elif board and self._fills_its_board():
            if age > 100:
                self._open_and_pull_back(board, 12)
            else:
                self._introduce(holding(board))
        elif is_large and events[0][0] < 100 < 300 < age:
            self._open_and_pull_back(framed(self._bounds, self._first), 16)
            self._shots.set(camera="action")
        else:
            self._introduce("action")

    def _colour_the_ships(self, fate: Fate, age: int) -> None:
        """Give each ship that is there at the start a colour, so that its work can be followed."""
        ships = ships_in(self._first)
        if not ships or age + 40 * (fate.period or 1) > MOST_GENERATIONS // 10:
            return
        if len(ships) > 4:
            self._shots.set(part="auto")
            return
        for number, ship in enumerate(ships, 1):
            self._shots.add("part", "ship{}@{},{}".format(number, *min(ship)))

    def _wait_until(self, age: int, which: str) -> None:
        shots = self._shots
        if age - shots.age > _BRISK or (which == "last" and age > shots.age):
            why = f"Nothing new happens until the {which} event.", "Slow down to meet it."
            seconds = min(1.5 + math.log10(age - shots.age), 3.8)
            shots.hurry(why, age, seconds, max(shots.speed, shots.slow(_BRISK)), shots.slow(_BRISK))

    def _whole_periods(self, why: str, period: int, speed: float, seconds: float) -> None:
        """Run for about that long, to the end of a period."""
        shots = self._shots
        periods = max(
            round((shots.age + speed * seconds * shots.stretch) / period), shots.age // period + 1
        )
        end, longest = periods * period, 10 + 2 * math.log2(1 + period / 300)
        if end - shots.age <= shots.fps * longest * shots.stretch:
            speed = shots.slow(max(speed, (end - shots.age) / (longest * shots.stretch)))
            shots.ramp(why, end, speed, speed)
        else:
            shots.hurry((why, "Slow down as the period ends."), end, longest + 4, speed, speed)

    def _in_all_phases(self, fate: Fate) -> Box:
        """The box of what repeats. If it travels, this is where it is when the run begins."""
        seen, period = self._seen, fate.period or 1
        velocity = views.velocity_of(fate.shift, period)
        if fate.emitter:
            proved = seen.at(fate.emitter_age)
            elapsed = proved.generation - seen.run.origin.generation
            return views.at_the_start(working_part(proved.cells, fate.emitter), velocity, elapsed)
        if fate.shift:
            return views.ship_in_all_phases(seen, velocity, period)
        return seen.bounds_within(0, period - 1)

    def _stream_or_trail(self, fate: Fate, period: int) -> None:
        """Pull back from a gun or a puffer until much of what it makes is in view."""
        assert fate.emitter is not None
        shots, size = self._shots, height_of_view(self._in_all_phases(fate))
        own = views.velocity_of(fate.shift, period)
        fastest = max(
            abs(a - b) for end in fate.emitter.ends for a, b in zip(end.velocity, own, strict=True)
        )
        span = max(
            5 * period,
            round(min(max(4 * size, 100), size + 1000) / fastest),
            (fate.age or 0) - shots.age,
        )
        end = -(-(shots.age + span) // period) * period
        # A gun that was made from ships has a period to show first.
        is_travelling = any(name == "travel" for name, _ in shots.written[0].flags)
        if not is_travelling and fate.age and shots.age == fate.age:
            shots.ramp(
                "See what was made.",
                shots.age + min(period, 60),
                shots.slow(_BRISK),
                shots.slow(_BRISK),
            )
        last = self._seen.at(end)
        box = framed(
            union(main_part(last), None if fate.shift else self._in_all_phases(fate)), last
        )
        elapsed = last.generation - self._seen.run.origin.generation
        box = views.at_the_start(box, own, elapsed) if is_travelling else box
        shots.set(camera=moving_to(box) if is_travelling or not fate.shift else "follow")
        first = max(shots.speed, shots.slow(_SLOW))
        closing = max(shots.slow(30), min(period / 2, height_of_view(box) / 10))
        top = shots.top_speed(end, 9 + math.log2(1 + span / 500), first, closing, 1)
        shots.ramp(
            f"Pull back to show its {'trail' if fate.shift else 'stream'}.",
            end,
            first,
            max(top, first * 1.2),
        )
        closing = min(closing, shots.speed)
        distance = (
            -(-round(2.5 * shots.stretch * mean_speed(shots.speed, closing)) // period) * period
        )
        seconds = distance / mean_speed(shots.speed, closing)
        if seconds <= 6 * shots.stretch:
            shots.ramp("End with a whole period.", end + distance, shots.speed, closing * 0.9)

    def _widening_views(self, start: int, end: int) -> list[tuple[int, Box | None]]:
        """Ages up to `end`, each with a view that is a few times as wide as the one before."""
        found: list[tuple[int, Box | None]] = []
        height = height_of_view(self._bounds)
        final = framed(main_part(self._seen.at(end)), self._first)
        for world in self._seen.samples or ():
            age = world.generation - self._first.generation
            if start < age < end:
                box = framed(main_part(world), world)
                if (
                    _ZOOM_OF_ONE_MOVE * max(height, 15)
                    <= height_of_view(box)
                    <= height_of_view(final) / 2
                ):
                    found.append((age, box))
                    height = height_of_view(box)
        return [*found, (end, final)]

    def _end_so_far(self, law: str | None) -> None:
        self._shots.set(caption=words.so_far(self._seen.at(self._shots.age), law))
        self._shots.pause("Nothing is proved about what comes later.", 3)


def _joined_events(events: list[Event], start: int, age: int) -> list[tuple[int, int]]:
    """The first and the last age of each event. If there are many, the nearest ones are joined."""
    spans = [(event.first - start, event.last - start) for event in events] or [(0, age)]
    if age - spans[-1][1] < max(age // 8, 12):
        spans[-1] = spans[-1][0], age
    while len(spans) > _MOST_EVENTS:
        place = min(range(1, len(spans)), key=lambda n: spans[n][0] - spans[n - 1][1])
        spans[place - 1 : place + 1] = [(spans[place - 1][0], spans[place][1])]
    return spans
