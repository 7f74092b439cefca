"""The shots and the camera moves that several kinds of story have in common."""

import math

from conway._analysis.emitters import working_part
from conway._analysis.fate import Fate
from conway._analysis.periodic_groups import AT_REST
from conway._director import views, words
from conway._director.observing import Observation
from conway._director.pace import Takes, mean_speed
from conway._director.ships import ships_in
from conway._director.subject import Subject
from conway._director.views import LARGE, framed, holding, main_part, moving_to
from conway._plan.camera.survey import height_of_view
from conway._rules.life_like import CONWAY
from conway._world.box import Box, union

SLOW, BRISK = 7, 14
"""Generations a second: for watching single cells, and for watching objects."""


class Story:
    def __init__(self, seen: Observation, subject: Subject, shots: Takes) -> None:
        self._seen, self._subject, self._shots = seen, subject, shots
        self._first = seen.first
        self._ships = ships_in(seen.first)
        self._velocity = AT_REST
        """That of a camera which travels."""
        self._bounds = seen.first.running.bounds or seen.first.extent

    def _introduce(self, camera: str) -> None:
        (name, author, _), fate = self._subject, self._seen.fate
        quoted = words.described(self._subject) if self._needs_a_description() else None
        heading, caption = quoted or words.introduction(
            name, author, self._first, self._ships, fate
        )
        self._shots.set(title=heading, caption=caption, camera=camera)
        # A quotation needs time to be read, but the first slow step must come within four seconds.
        # A still life gets less, because its next shot stands still too.
        is_long = quoted and not (fate and fate.kind == "still life" and not fate.age)
        self._shots.pause("Introduce the pattern.", 3 if is_long else 2.8 if quoted else 2.4)
        self._shots.set(caption=words.GENERATION)
        if heading != self._subject.name:
            self._shots.set(heading=self._subject.name)

    def _needs_a_description(self) -> bool:
        """Whether our own words cannot say what the pattern is, as they can for an oscillator."""
        fate, objects = self._seen.fate, sum((self._seen.census or {}).values())
        if self._first.rule != CONWAY or self._first.surface.box:  # The caption must name these.
            return False
        return not fate or bool(fate.age and not fate.emitter) or (fate.period == 1 and objects > 1)

    def _visit(self, stops: list[Box]) -> None:
        for stop in stops:
            self._shots.set(camera=moving_to(self._travelled_back(stop, 0)))
            self._shots.steady("Move on to another place.", 10, 3)
            self._shots.steady("Stay there for a while.", 10, 2.5)

    def _travel(self, shift: tuple[int, int] | None, period: int) -> None:
        """Make the camera travel. Lines between the cells then show that it does."""
        if shift:
            self._velocity = views.velocity_of(shift, period)
            self._shots.set(travel=",".join(map(str, self._velocity)), grid="")

    def _travelled_back(self, box: Box, age: int) -> Box:
        """What to write for a box that the camera is to have at that age."""
        elapsed = self._first.generation + age - self._seen.run.origin.generation
        return views.at_the_start(box, self._velocity, elapsed)

    def _fills_its_board(self) -> bool:
        board = self._first.surface.box
        return bool(board and 2 * height_of_view(self._bounds) > height_of_view(board))

    def _open_and_pull_back(self, whole: Box, speed: float, seconds: float = 5) -> None:
        """Open close on a working part, and pull back to the whole while reaching that speed."""
        shots = self._shots
        is_crowded = self._first.population > whole.rows * whole.cols / 8
        if height_of_view(whole) <= (35 if is_crowded else LARGE / 2):
            self._introduce(holding(whole))
            return
        self._introduce(holding(views.close_view(self._seen)))
        slow = shots.slow(SLOW / 2 if is_crowded else 10)
        shots.steady("See single cells at work.", slow, 3.5)
        shots.set(camera=moving_to(whole))
        speed = max(speed, slow)
        distance = max(round(seconds * shots.stretch * mean_speed(slow, speed)), 1)
        shots.ramp("Pull back to see all of it.", shots.age + distance, slow, speed)

    def _in_all_phases(self, fate: Fate) -> Box:
        """The box of what repeats. If it travels, this is where it is when the run begins."""
        seen, period, age = self._seen, fate.period or 1, fate.age or 0
        velocity, start = views.velocity_of(fate.shift, period), fate.world.generation
        if fate.kind == "gun" and (gun := views.gun_in_all_phases(seen, start, period)):
            return gun
        if fate.emitter:
            proved = seen.at(fate.emitter_age)
            elapsed = proved.generation - seen.run.origin.generation
            maker = views.without_strays(proved, working_part(proved.cells, fate.emitter))
            return views.at_the_start(maker, velocity, elapsed)
        if fate.shift:
            return views.ship_in_all_phases(seen, velocity, start, period)
        return seen.bounds_within(0, age + period - 1)

    def _stream_or_trail(self, fate: Fate, period: int) -> None:
        """Pull back from a gun or a puffer until much of what it makes is in view."""
        assert fate.emitter is not None
        shots, maker, start = self._shots, self._in_all_phases(fate), fate.age or 0
        size, own = height_of_view(maker), views.velocity_of(fate.shift, period)
        speeds = (
            a - b for end in fate.emitter.ends for a, b in zip(end.velocity, own, strict=True)
        )
        # From too far away, a thin trail would be only a row of specks.
        length = max(min(4 * size, 100 + size / 2) if fate.shift else min(2 * size, size + 400), 70)
        span = max(3 * period, round(length / max(map(abs, speeds))), start - shots.age)
        end = start + math.ceil((shots.age + span - start) / period) * period
        last = self._seen.at(end)
        # The maker's box is that of the run's first generation, so it must travel to the end.
        maker = views.at_the_start(maker, own, self._seen.run.origin.generation - last.generation)
        made = views.grown_part(last, self._first) if fate.shift else main_part(last)
        box = framed(union(made, maker), last)
        if not any(self._velocity):
            self._travel(fate.shift, period)
        shots.set(camera=moving_to(self._travelled_back(box, end)))
        first = max(shots.speed, shots.slow(SLOW))
        closing = max(shots.slow(20), min(period / 2, height_of_view(box) / 10))
        top = shots.top_speed(end, 8 + math.log2(1 + span / 500), first, closing, 1)
        why = f"Pull back to show its {'trail' if fate.shift else 'stream'}."
        shots.ramp(why, end, first, max(top, first * 1.2))
        closing = 0.9 * min(closing, shots.speed)
        mean = mean_speed(shots.speed, closing)
        if period <= 5 * mean * shots.stretch:
            distance = math.ceil(2.5 * shots.stretch * mean / period) * period
            shots.ramp("End with a whole period.", end + distance, shots.speed, closing)
