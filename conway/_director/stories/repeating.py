"""The shots for a pattern that repeats from the start, such as an oscillator, a ship or a gun."""

import math

from conway._analysis.fate import Fate
from conway._director import views, words
from conway._director.ships import is_a_construction, ships_in
from conway._director.stories.story import Story
from conway._director.views import LARGE, framed, holding, moving_to
from conway._plan.camera.survey import height_of_view
from conway._world.box import Box, grown, overlap


class Repeating(Story):
    def repetition(self, fate: Fate) -> None:
        """A pattern that repeats, in place or on the move, from the start or nearly."""
        shots, period = self._shots, fate.period or 1
        self._travel(fate.shift, period)
        box = framed(self._in_all_phases(fate), self._first)
        if fate.kind == "still life" and (ends := views.ends_of_a_strip(self._bounds)):
            self._pan_along(fate, box, *ends)
            return
        # A long period leaves time for a close view, so a smaller pattern gets one too.
        # So does a thin strip, which leaves most of the frame empty.
        thinness = max(box.rows, box.cols) / min(box.rows, box.cols)
        largest = 0.7 * LARGE if period > 100 or thinness > 5 else LARGE
        if thinness > 3 and not fate.emitter:  # A puffer's box is long because of its sparks.
            largest = 0.4 * LARGE
        is_large = height_of_view(box) > largest
        close = self._travelled_back(views.close_view(self._seen), 0) if is_large else None
        opening = framed(self._bounds, self._first)
        if not close and fate.emitter and 1.5 * height_of_view(opening) < height_of_view(box):
            # A puffer's box includes the sparks behind it, which are not there at the start.
            self._introduce(holding(opening))
            shots.set(camera=moving_to(box))
        else:
            self._introduce(holding(close or box))
        caption = words.collection(fate, self._seen.census) or words.repeating(fate)
        is_a_collection = views.has_many_oscillators(self._seen, fate)
        if is_a_collection and not fate.age:
            caption = words.many_oscillators(fate)
        if fate.kind == "still life":
            if close:
                shots.set(caption=caption, camera=moving_to(box))
                shots.pause("Pull back to see all of it.", 4)
            shots.set(caption=caption)
            shots.pause("Nothing will ever change.", 2.4 if close else 1.6)
            return
        speed = shots.slow(min(max(1.6 * period**0.6, 8 if fate.shift else 3), 24))
        if close:
            shots.steady("See single cells at work.", max(speed, 10), 4)
            is_huge = height_of_view(box) > 2 * LARGE and not fate.emitter
            if is_a_collection or (is_huge and fate.world.population < 2e5):
                self._visit(views.close_views(self._seen, 3)[1:])
            shots.set(camera=moving_to(box))
            shots.steady("Pull back to see all of it.", max(speed, 10), 4)
            if fate.emitter:
                shots.steady("See the whole at work.", max(speed, 10), 4)
        elif period > 5 * speed:
            shots.steady("Begin slowly.", speed / 2, 3)
        else:
            self._whole_periods("Watch it repeat.", fate, speed, 4 if fate.emitter else 3)
        if fate.emitter and shots.age < period:
            self._whole_periods("Finish one period.", fate, speed, 0)
        shots.set(caption=caption)
        if fate.emitter:
            self._stream_or_trail(fate, period)
        else:
            least = 2 if period <= 7 * speed else 1  # Only a second period shows that it repeats.
            self._whole_periods("End with a whole period.", fate, speed, 4.5, least=least)

    def begins_at_once(self, fate: Fate) -> bool:
        """Whether the fate is the whole story, because little or nothing comes before it."""
        if not fate.emitter or not fate.age:
            # Ships that build an oscillator are the story, however quickly they do it.
            is_periodic = fate.kind in ("oscillator", "spaceship") and not self._builds(fate)
            is_brief = 8 * (fate.age or 0) <= (fate.period or 0)
            return not fate.age or (is_periodic and (is_brief or self._only_warms_up(fate)))
        # A gun or a puffer that is there from the start only has to fill its stream.
        ships = self._ships
        if 2 * sum(map(len, ships)) > self._first.population:
            return False
        engine = self._in_all_phases(fate)
        shared = overlap(grown(engine, 4), self._bounds)
        is_there = 2 * shared.rows * shared.cols >= min(
            engine.rows * engine.cols, self._bounds.rows * self._bounds.cols
        )
        return is_there and (bool(fate.shift) or fate.age <= 4 * (fate.period or 1))

    def _builds(self, fate: Fate) -> bool:
        """Whether the pattern begins with many ships, and uses most of them up."""
        are_used_up = 2 * len(ships_in(fate.world)) < len(self._ships)
        return is_a_construction(self._ships, self._first) and are_used_up

    def _only_warms_up(self, fate: Fate) -> bool:
        """Whether a large pattern is, after a few periods, much the same as it was at the start."""
        before, after = self._first.population, fate.world.population
        is_soon = (fate.age or 0) <= 6 * (fate.period or 1)
        return is_soon and before > 500 and abs(after - before) < before / 4

    def _pan_along(self, fate: Fate, whole: Box, first: Box, last: Box) -> None:
        """A long row of still lifes is read from left to right, like a line of text."""
        shots = self._shots
        self._introduce(holding(first))
        caption = words.collection(fate, self._seen.census) or words.repeating(fate)
        shots.set(caption=caption, camera=moving_to(last))
        shots.pause("Move along it.", min(3 * whole.cols / first.cols, 14))
        shots.set(camera=moving_to(whole))
        shots.pause("Pull back to see all of it.", 3)
        shots.pause("Nothing will ever change.", 1.6)

    def _whole_periods(
        self, why: str, fate: Fate, speed: float, seconds: float, least: float = -math.inf
    ) -> None:
        """Run for about that long, to the end of a period. `least` counts from the fate's start."""
        shots, period, start = self._shots, fate.period or 1, fate.age or 0
        done = shots.age - start
        periods = round((done + speed * seconds * shots.stretch) / period)
        end = start + int(max(periods, done // period + 1, least)) * period
        longest = (10 + 2 * math.log2(1 + period / 300)) * shots.stretch
        if end - shots.age <= shots.fps * longest:
            speed = shots.slow(max(speed, (end - shots.age) / longest))
            shots.ramp(why, end, speed, speed)
        else:
            shots.hurry(
                (why, "Slow down as the period ends."),
                end,
                longest / shots.stretch + 4,
                speed,
                speed,
            )
