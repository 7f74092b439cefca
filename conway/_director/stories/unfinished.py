"""The shots for a film that ends "so far": no fate was proved, or the user chose the end."""

import math

from conway._analysis.proofs import has_lifes_geometry
from conway._analysis.work import work_of
from conway._director import views, words
from conway._director.growth import Outlook
from conway._director.pace import mean_speed
from conway._director.ships import Front, find_front
from conway._director.stories.story import BRISK, SLOW, Story
from conway._director.views import LARGE, framed, holding, main_part, moving_to
from conway._plan.camera.survey import height_of_view
from conway._world.box import Box, grown, union
from conway._world.sets import cropped

_ZOOM_OF_ONE_MOVE = 4
_MOST_WORK_TO_FOLLOW = 3e6
"""A following camera needs the run twice, so a run that is more work gets moves instead."""


class Unfinished(Story):
    def growth(self, outlook: Outlook) -> None:
        shots, end = self._shots, outlook.end
        last = self._seen.at(end)
        # A population that rises and falls does so behind the front, so the camera stays there.
        front = None if outlook.falls else find_front(self._seen, end)
        is_large = height_of_view(self._bounds) > LARGE
        if front and not is_large and not self._keeps_up_with(front):
            front = None
        if outlook.falls or outlook.law == "quadratic":
            shots.set(graph="")
        follows = work_of(last.cells, last.rule, end) < _MOST_WORK_TO_FOLLOW and not (
            is_large or front
        )
        if front:
            self._travel_with(front, is_large=is_large)
        elif follows:
            # Only a few stray ships may be let go. Many ships are part of the pattern's shape.
            body, everything = main_part(last, left_out=0.05), last.bounds or last.extent
            has_strays = max(body[2:]) < 0.6 * max(everything[2:]) and not outlook.law
            self._introduce("action" if has_lifes_geometry(last) and has_strays else "follow")
        else:
            self._open_and_pull_back(framed(self._seen.bounds_within(0, 60), self._first), 16)
            if is_large:
                shots.steady("See the whole at work.", 20, 3.5)
        first, seconds = max(shots.speed, shots.slow(SLOW)), 9 + 1.5 * math.log2(1 + end / 50)
        if (escape := outlook.escape) > shots.age:
            if not follows:
                then = self._seen.at(escape * 9 // 8)
                view = self._travelled_back(framed(main_part(then), then), escape)
                shots.set(camera=moving_to(view))
            why = "Speed up while it stays small.", "Slow down as it begins to spread."
            shots.hurry(why, escape, seconds * 0.7, first, escape / 50)
            first, seconds = shots.speed, 8
        whole = framed(views.grown_part(last, self._first), last)
        closing = max(height_of_view(whole) / 15, first)
        top, start = shots.top_speed(end, seconds, first, closing, 0.85), shots.age
        turn = min(start + round(0.85 * seconds * shots.stretch * mean_speed(first, top)), end)
        for age, box in [(turn, None)] if follows else self._widening_views(start, turn):
            shots.set(**{"camera": moving_to(self._travelled_back(box, age))} if box else {})
            # In a geometric ramp, the speed rises in step with the generations.
            speed = first + (top - first) * (age - start) / max(turn - start, 1)
            shots.ramp("Speed up as it grows.", age, max(shots.speed, first), speed)
        shots.set(**{} if follows else {"camera": moving_to(self._travelled_back(whole, end))})
        shots.ramp("Slow down, to see the shape that it has so far.", end, top, closing)
        self._end_so_far(outlook.law)

    def machine(self, outlook: Outlook) -> None:
        shots, end = self._shots, outlook.end
        if len(stops := views.stops_of_a_tour(self._seen, end)) > 1:
            self._tour(stops)
            return
        last = self._seen.at(end)
        whole = union(main_part(last), self._bounds)
        is_stream = height_of_view(whole) > 2 * height_of_view(self._bounds) > LARGE
        is_left_empty = 3 * cropped(last.running, self._bounds).population < 2 * last.population
        travels = is_left_empty and last.population < 1.2 * self._first.population
        follows = travels and work_of(last.cells, last.rule, end) < _MOST_WORK_TO_FOLLOW
        whole = framed(self._bounds if is_stream or follows else whole, last)
        # If no signal has time to cross it, the whole looks still, so the time goes to the zoom.
        zoom, rest = (5, 17) if 2 * end > height_of_view(whole) else (14, 9)
        speed = max(end / (rest * shots.stretch), shots.slow(BRISK))
        self._open_and_pull_back(whole, speed * 0.6, zoom)
        shots.set(**{"camera": "follow"} if follows else {})
        shots.ramp(
            "Run fast enough to see it work.", end, max(shots.speed, speed * 0.6), speed * 1.4
        )
        self._end_so_far(None)

    def until(self, end: int) -> None:
        """The story as far as the age that the user has chosen."""
        shots, fate = self._shots, self._seen.fate
        is_known = fate is not None and (fate.age or 0) <= end
        if fate and is_known and fate.shift and not fate.emitter and not fate.age:
            self._travel(fate.shift, fate.period or 1)
            self._introduce(holding(framed(self._in_all_phases(fate), self._first)))
        elif self._fills_its_board() or height_of_view(self._bounds) > LARGE:
            self._introduce(
                holding(framed(union(main_part(self._seen.at(end)), self._bounds), self._first))
            )
        else:
            self._introduce("action" if fate and fate.kind == "settles" else "follow")
        why = "Run to the generation that was asked for.", "Slow down for the end."
        seconds = 5 + 3.5 * math.log2(1 + min(end, 10**4) / 60)
        shots.hurry(why, end, seconds, shots.slow(SLOW), shots.slow(SLOW))
        if not (fate and is_known):
            self._end_so_far(None)
            return
        heading, caption = words.ending(self._subject.name, fate, self._seen.census)
        shots.set(heading=heading, caption=caption)
        shots.pause("End on what was found.", 3)

    def _tour(self, stops: list[Box]) -> None:
        """Visit a collection of separate objects. More speed would only make them flicker."""
        shots = self._shots
        self._introduce(holding(stops[0]))
        shots.steady("See a few of its objects at work.", 10, 3.5)
        self._visit(stops[1:])
        shots.set(camera=moving_to(framed(self._bounds, self._first)))
        shots.steady("Pull back to see all of them.", BRISK, 5)
        shots.steady("See them all at work.", BRISK, 3)
        self._end_so_far(None)

    def _keeps_up_with(self, front: Front) -> bool:
        """Whether the pattern stays on the path of that front. It may have several fronts."""
        age, velocity = front.age, views.velocity_of(front.shift, front.period)
        start, later = grown(self._bounds, 10 + age // 6), self._seen.at(age).running
        path = union(start, views.at_the_start(start, velocity, -age))
        return cropped(later, path).population > 0.8 * later.population

    def _travel_with(self, front: Front, *, is_large: bool) -> None:
        shots, world = self._shots, self._seen.at(front.age)
        self._travel(front.shift, front.period)
        reach = 50 if is_large else max(self._bounds.rows, self._bounds.cols, 36)
        head = cropped(world.running, grown(front.tip, reach)).bounds or front.tip
        head = union(
            self._travelled_back(head, front.age),
            None if is_large else self._travelled_back(self._bounds, 0),
        )
        self._introduce(holding(framed(head, world)))
        shots.steady("Travel with its front.", BRISK, 3)
        shots.set(caption=words.front(front.shift, front.period))
        shots.steady("Give the speed that was seen.", BRISK, 3)
        shots.set(caption=words.GENERATION)

    def _widening_views(self, start: int, end: int) -> list[tuple[int, Box | None]]:
        """Ages up to `end`, each with a view that is a few times as wide as the one before."""
        found: list[tuple[int, Box | None]] = []
        height = height_of_view(self._bounds)
        final = framed(views.grown_part(self._seen.at(end), self._first), self._first)
        for world in self._seen.samples or ():
            age = world.generation - self._first.generation
            if start < age < end:
                box = framed(views.grown_part(world, self._first), world)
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
