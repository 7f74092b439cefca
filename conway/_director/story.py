"""Choosing the shots that show what a pattern does.

Every film opens with a pause that introduces the pattern. What follows depends on what was seen:

    It takes time to settle     each event slowly, the waits between them quickly, then the result
    It is a synthesis in steps  one step after another, each from its start, then the product
    It repeats from the start   whole periods, and then the stream or the trail if it makes one
    It was only seen to grow    ever faster and wider, until the shape of its growth is plain
    It was only seen to work    close on a working part, and then the whole of it; or a tour, if
                                it is a collection of separate objects

A pattern that is too large for its cells to be seen usually begins with a close view.
"""

import math

from conway._analysis.emitters import working_part
from conway._analysis.fate import Fate
from conway._analysis.objects import NAMES
from conway._analysis.periodic_groups import AT_REST
from conway._analysis.proofs import has_lifes_geometry
from conway._analysis.work import work_of
from conway._director import views, words
from conway._director.growth import Outlook, outlook_of
from conway._director.novelty import Event, find_events
from conway._director.observing import Observation
from conway._director.pace import Shots, mean_speed
from conway._director.reactions import Reaction, find_reaction
from conway._director.ships import Front, find_front, is_a_construction, ships_in
from conway._director.subject import Subject
from conway._director.synthesis import MOST_STEPS, Product, Step, find_product, find_steps
from conway._director.views import LARGE, framed, holding, main_part, moving_to, text_of
from conway._film.camera.survey import height_of_view
from conway._world.box import Box, grown, overlap, union
from conway._world.parts import MOST_GENERATIONS
from conway._world.sets import cropped

_SLOW, _BRISK = 7, 14
"""Generations a second: for watching single cells, and for watching objects."""
_MOST_EVENTS = 3
_LONG_EVENT = 3000
_MOST_LABELS, _MOST_NAMED_SHIPS = 8, 10
_SHORT_STORY = 60
"""In generations. No ship travels more cells than this before such a film ends."""
_SMALL_VIEW = 60
"""In rows. Objects are easy to see in a view of this size."""
_ZOOM_OF_ONE_MOVE = 4
_MOST_WORK_TO_FOLLOW = 3e6
"""A following camera needs the run twice, so a run that is more work gets moves instead."""


def tell(seen: Observation, subject: Subject, shots: Shots, end: int | None) -> None:
    """Write the shots. `end` is the age at which the user wants the film to end, if any."""
    story, fate = _Story(seen, subject, shots), seen.fate
    if end is not None:
        story.until(end)
    elif fate is None:
        outlook = outlook_of(seen)
        (story.growth if outlook.spreads else story.machine)(outlook)
    elif story.begins_at_once(fate):
        story.repetition(fate)
    else:
        story.settling(fate)


class _Story:
    def __init__(self, seen: Observation, subject: Subject, shots: Shots) -> None:
        self._seen, self._subject, self._shots = seen, subject, shots
        self._first = seen.first
        self._ships = ships_in(seen.first)
        self._velocity = AT_REST
        """That of a camera which travels."""
        self._bounds = seen.first.running.bounds or seen.first.extent

    # The four kinds of story.

    def settling(self, fate: Fate) -> None:
        shots, age = self._shots, fate.age or 0
        events = _joined_events(self._seen.events or [], self._first.generation, age)
        self._colour_the_ships(fate, age)
        is_built = is_a_construction(self._ships, self._first)
        product = find_product(self._seen, fate, len(self._ships)) if is_built else None
        is_wide = height_of_view(self._bounds) > _SMALL_VIEW
        if is_built and is_wide and len(steps := find_steps(self._seen, fate, self._ships)) > 1:
            self._step_by_step(fate, steps, product)
            return
        if not product and (reaction := find_reaction(self._seen, fate)):
            self._show_the_reaction(reaction, age, self._camera_for_settling(fate, age))
            events = []
        else:
            self._open_on_the_action(events, age, self._camera_for_settling(fate, age))
        for number, (first, last) in enumerate(events):
            self._wait_until(first - 4, "first" if number == 0 else "next")
            seconds = (5 + 4.5 * math.log2(1 + (last - shots.age) / 60)) / math.sqrt(len(events))
            why = "Something new happens here.", "Slow down as it comes to an end."
            slow = shots.slow(min(_SLOW, 1 + age / 8))  # A short story must not flash by.
            first_speed = max(slow, min(shots.speed, _BRISK))
            is_long_and_last = last == age and age - shots.age > _LONG_EVENT
            if is_long_and_last and (boxes := views.last_action(self._seen, fate)):
                shots.hurry(why, age - 700, 0.65 * seconds, first_speed, 400)
                self._watch_the_end_closely(age, *boxes)
            else:
                shots.hurry(why, last, seconds, first_speed, shots.slow(slow + 2))
        self._wait_until(age, "last")
        heading, caption = words.ending(self._subject.name, fate, self._seen.census)
        shots.set(heading=heading, caption=caption)
        if fate.shift and not fate.emitter:
            shots.set(camera="follow")
        if fate.emitter:
            shots.steady("See what was made.", _BRISK, 3.5)
            self._stream_or_trail(fate, fate.period or 1)
            return
        is_small = product and 3 * height_of_view(product.view) < height_of_view(self._bounds)
        if product and is_small:
            self._end_on_the_product(fate, product)
            return
        if self._ends_with_labels():
            shots.set(label="auto")
        elif product:
            shots.set(caption=words.made(product.name))
        self._linger(
            "End on what is left.", fate, {"dies": 2.2, "still life": 3.4}.get(fate.kind, 4)
        )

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
        is_thin = max(box.rows, box.cols) > 5 * min(box.rows, box.cols)
        is_large = height_of_view(box) > (0.7 * LARGE if period > 100 or is_thin else LARGE)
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
        first, seconds = max(shots.speed, shots.slow(_SLOW)), 9 + 1.5 * math.log2(1 + end / 50)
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
        speed = max(end / (rest * shots.stretch), shots.slow(_BRISK))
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
        shots.hurry(why, end, seconds, shots.slow(_SLOW), shots.slow(_SLOW))
        if not (fate and is_known):
            self._end_so_far(None)
            return
        heading, caption = words.ending(self._subject.name, fate, self._seen.census)
        shots.set(heading=heading, caption=caption)
        shots.pause("End on what was found.", 3)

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

    # Their parts.

    def _introduce(self, camera: str) -> None:
        heading, caption = words.introduction(
            *self._subject, self._first, self._ships, self._seen.fate
        )
        self._shots.set(title=heading, caption=caption, camera=camera)
        self._shots.pause("Introduce the pattern.", 2.4)
        self._shots.set(caption=words.GENERATION)
        if heading != self._subject.name:
            self._shots.set(heading=self._subject.name)

    def _step_by_step(self, fate: Fate, steps: list[Step], product: Product | None) -> None:
        """The steps of a synthesis all run at once, so the run begins again for each of them."""
        shots, count = self._shots, min(len(steps), MOST_STEPS)
        self._introduce(holding(framed(self._bounds, self._first)))
        for number in (n * (len(steps) - 1) // (count - 1) for n in range(count)):
            box, end, core = steps[number]
            box = framed(grown(box, 3), self._first)  # What it works on may lie just beside it.
            shots.set(caption=words.part_of(number + 1, len(steps)))
            if number:
                shots.cut(0)
                self._colour_the_ships(fate, end)
                shots.set(heading=self._subject.name, camera=holding(box))
                shots.pause("Begin again, to watch another part.", 0.8)
            else:
                shots.set(camera=moving_to(box))
                shots.pause("Move close to its first step.", 1.8)
            # Ships that come from far away need a wide view only at first.
            if 2 * height_of_view(core) < height_of_view(box) > 1.5 * _SMALL_VIEW:
                shots.set(camera=moving_to(grown(core, 10)))
            slow, seconds = shots.slow(min(_SLOW, 2 + end / 6)), 2 + 2.5 * math.log2(1 + end / 30)
            shots.hurry(("Watch it.", "Slow down as it comes to an end."), end, seconds, slow, slow)
            shots.pause("See what it has made.", 0.7)
        shots.cut(fate.age or 0)
        heading, caption = words.ending(self._subject.name, fate, self._seen.census)
        whole = framed(fate.world.bounds or self._bounds, self._first)
        shots.set(heading=heading, caption=caption, camera=holding(whole))
        # A census that cannot tell the objects apart counts all of them as one.
        if product and sum((self._seen.census or {}).values()) > 1:
            self._end_on_the_product(fate, product)
        else:
            self._linger("End on all that was made.", fate, 3.4)

    def _end_on_the_product(self, fate: Fate, product: Product) -> None:
        self._linger("See all that was made.", fate, 2.2)
        self._shots.set(caption=words.made(product.name), camera=moving_to(product.view))
        self._linger("Move close to the product.", fate, 2)
        self._linger("End on it.", fate, 2.2)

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

    def _tour(self, stops: list[Box]) -> None:
        """Visit a collection of separate objects. More speed would only make them flicker."""
        shots = self._shots
        self._introduce(holding(stops[0]))
        shots.steady("See a few of its objects at work.", 10, 3.5)
        self._visit(stops[1:])
        shots.set(camera=moving_to(framed(self._bounds, self._first)))
        shots.steady("Pull back to see all of them.", _BRISK, 5)
        shots.steady("See them all at work.", _BRISK, 3)
        self._end_so_far(None)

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
        shots.steady("Travel with its front.", _BRISK, 3)
        shots.set(caption=words.front(front.shift, front.period))
        shots.steady("Give the speed that was seen.", _BRISK, 3)
        shots.set(caption=words.GENERATION)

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
        slow = shots.slow(_SLOW / 2 if is_crowded else 10)
        shots.steady("See single cells at work.", slow, 3.5)
        shots.set(camera=moving_to(whole))
        speed = max(speed, slow)
        distance = max(round(seconds * shots.stretch * mean_speed(slow, speed)), 1)
        shots.ramp("Pull back to see all of it.", shots.age + distance, slow, speed)

    def _linger(self, why: str, fate: Fate, seconds: float) -> None:
        """Stay with a settled pattern for about that long, and for whole periods if they fit."""
        shots, period = self._shots, fate.period or 1
        if fate.kind in ("dies", "still life"):
            shots.pause(why, seconds)
            return
        speed = shots.slow(max(_SLOW, period / 4))
        periods = max(round(seconds * speed * shots.stretch / period), 1)
        whole = periods * period if period <= 1.5 * seconds * speed else round(seconds * speed)
        shots.ramp(why, shots.age + whole, speed, speed)

    def _ends_with_labels(self) -> bool:
        census = self._seen.census or {}
        # An object with no name is often the result, and labels on the others would lead away.
        are_named = all(name in NAMES.values() for name in census)
        return 0 < sum(census.values()) <= _MOST_LABELS and are_named

    def _camera_for_settling(self, fate: Fate, age: int) -> str:
        if fate.emitter and not fate.shift:
            return "action"
        # Ships that do not get far stay in view. One that was made or turned may be the point.
        room = max(_SMALL_VIEW, 1.3 * height_of_view(self._bounds))
        is_near = height_of_view(fate.world.bounds or self._bounds) <= room
        if fate.shift or (fate.kind == "settles" and is_near):
            return "follow"
        # Only a camera that stands still shows that a ship has moved the object that it hit.
        hits_a_target = 0 < sum(map(len, self._ships)) < self._first.population
        if hits_a_target and age <= _SHORT_STORY and fate.kind != "settles":
            return holding(framed(self._seen.bounds_within(0, age + _SHORT_STORY), self._first))
        return "action"

    def _open_on_the_action(self, events: list[tuple[int, int]], age: int, camera: str) -> None:
        """Introduce a pattern that settles, with a camera that will keep its action in view."""
        action = Box(0, 0, 0, 0)
        for event in self._seen.events or ():
            action = union(action, event.box)
        is_large, board = height_of_view(self._bounds) > LARGE, self._first.surface.box
        if action.rows and 2 * height_of_view(action) < height_of_view(self._bounds) > LARGE / 2:
            close = framed(grown(action, 8), self._first)
            if is_large and cropped(self._first.running, close).population:
                self._introduce(holding(close))  # Ships that come from far away would be specks.
            else:
                self._introduce(holding(framed(self._bounds, self._first)))
                self._shots.set(camera=moving_to(close))
                self._shots.steady("Move close to where it will happen.", _SLOW, 2)
        elif board and self._fills_its_board():
            if age > 100:
                self._open_and_pull_back(board, 12)
            else:
                self._introduce(holding(board))
        elif is_large and events[0][0] < 100 < 300 < age:
            self._open_and_pull_back(framed(self._bounds, self._first), 16)
            self._shots.set(camera=camera)
        else:
            self._introduce(camera)

    def _show_the_reaction(self, reaction: Reaction, age: int, camera: str) -> None:
        """Give the time to the reaction itself, and little to what becomes of its output."""
        shots, whole = self._shots, union(self._bounds, reaction.output)
        for event in find_events(
            self._seen.run, self._first, self._first.generation + reaction.age
        ):
            whole = union(whole, event.box)
        if reaction.input:
            shots.add("part", f"input@{text_of(reaction.input)}")
        self._introduce(holding(framed(whole, self._first)))
        why = "Watch the reaction.", "Slow down as its output appears."
        seconds, slow = 3 + 4 * math.log2(1 + reaction.age / 60), shots.slow(_SLOW)
        shots.hurry(why, reaction.age, seconds, slow, slow)
        shots.set(caption=words.output(reaction.age, is_marked=reaction.is_marked))
        if reaction.input:
            shots.add("label", f"start@{text_of(reaction.input)}")
        shots.add("label", f"output@{text_of(reaction.output)}")
        shots.pause("Point at the output.", 3.2)
        shots.set(caption=words.GENERATION, label="", camera=camera)
        why = "Hurry through what comes after the reaction.", "Slow down as it comes to an end."
        seconds = 2 + math.log2(1 + (age - reaction.age) / 60)
        shots.hurry(why, age, seconds, shots.slow(_BRISK), shots.slow(_BRISK))

    def _watch_the_end_closely(self, age: int, close: Box, whole: Box) -> None:
        """From afar, the last action of a large pattern would be a speck among still ones."""
        shots = self._shots
        shots.set(camera=moving_to(close))
        shots.ramp("Move close to the last of the action.", age - 130, shots.speed, 45)
        shots.ramp("Watch it end.", age, 45, shots.slow(_BRISK))
        shots.set(camera=moving_to(whole))
        shots.steady("Pull back to see all of it.", _SLOW, 3)

    def _colour_the_ships(self, fate: Fate, age: int) -> None:
        """Give each ship that is there at the start a colour, so that its work can be followed."""
        ships = self._ships
        if not ships or age + 40 * (fate.period or 1) > MOST_GENERATIONS // 10:
            return
        # In a machine, a colour for every piece would hide the ships instead of showing them.
        is_mostly_ships = 3 * sum(map(len, ships)) > 2 * self._first.population
        if len(ships) <= (4 if is_mostly_ships else _MOST_NAMED_SHIPS):
            for number, ship in enumerate(ships, 1):
                self._shots.add("part", "ship{}@{},{}".format(number, *min(ship)))
        elif is_a_construction(ships, self._first):
            self._shots.set(part="auto")

    def _wait_until(self, age: int, which: str) -> None:
        shots = self._shots
        if age - shots.age > _BRISK or (which == "last" and age > shots.age):
            why = f"Nothing new happens until the {which} event.", "Slow down to meet it."
            seconds = min(1.5 + math.log10(age - shots.age), 3.8)
            fewer, more = sorted(self._seen.at(each).population for each in (shots.age, age))
            if more > 1.3 * fewer + 5:  # A fuse that burns does nothing new, but it is the subject.
                why, seconds = ("The same reaction goes on and on.", why[1]), 2.5 * seconds
            shots.hurry(why, age, seconds, max(shots.speed, shots.slow(_BRISK)), shots.slow(_BRISK))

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
        first = max(shots.speed, shots.slow(_SLOW))
        closing = max(shots.slow(20), min(period / 2, height_of_view(box) / 10))
        top = shots.top_speed(end, 8 + math.log2(1 + span / 500), first, closing, 1)
        why = f"Pull back to show its {'trail' if fate.shift else 'stream'}."
        shots.ramp(why, end, first, max(top, first * 1.2))
        closing = 0.9 * min(closing, shots.speed)
        mean = mean_speed(shots.speed, closing)
        if period <= 5 * mean * shots.stretch:
            distance = math.ceil(2.5 * shots.stretch * mean / period) * period
            shots.ramp("End with a whole period.", end + distance, shots.speed, closing)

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


def _joined_events(events: list[Event], start: int, age: int) -> list[tuple[int, int]]:
    """The first and the last age of each event. If there are many, the nearest ones are joined."""
    spans = [(event.first - start, event.last - start) for event in events] or [(0, age)]
    if age - spans[-1][1] < max(age // 8, 12):
        spans[-1] = spans[-1][0], age
    while len(spans) > _MOST_EVENTS:
        place = min(range(1, len(spans)), key=lambda n: spans[n][0] - spans[n - 1][1])
        spans[place - 1 : place + 1] = [(spans[place - 1][0], spans[place][1])]
    return spans
