"""The shots for a pattern that takes time to settle, such as a methuselah or a synthesis."""

import math

from conway._analysis.fate import Fate
from conway._analysis.objects import NAMES
from conway._director import views, words
from conway._director.novelty import Event, find_events
from conway._director.reactions import Passage, Reaction, find_passage, find_reaction
from conway._director.ships import is_a_construction
from conway._director.stories.story import BRISK, SLOW, Story
from conway._director.synthesis import MOST_STEPS, Product, Stage, find_product, find_steps
from conway._director.views import LARGE, framed, holding, moving_to, text_of
from conway._plan.camera.survey import height_of_view
from conway._source.parts import MOST_GENERATIONS
from conway._world.box import Box, grown, union
from conway._world.sets import cropped

_MOST_EVENTS = 3
_LONG_EVENT = 3000
_MOST_LABELS, _MOST_NAMED_SHIPS = 8, 10
_SHORT_STORY = 60
"""In generations. No ship travels more cells than this before such a film ends."""
_SMALL_VIEW = 60
"""In rows. Objects are easy to see in a view of this size."""


class Settling(Story):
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
        if passage := find_passage(self._seen, fate, self._ships):
            self._pass_through(fate, passage, events[0][0])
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
            slow = shots.slow(min(SLOW, 1 + age / 8))  # A short story must not flash by.
            first_speed = max(slow, min(shots.speed, BRISK))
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
            shots.steady("See what was made.", BRISK, 3.5)
            self._stream_or_trail(fate, fate.period or 1)
            return
        is_small = product and 3 * height_of_view(product.view) < height_of_view(self._bounds)
        if product and is_small:
            self._end_on_the_product(fate, product)
            return
        if self._ends_with_labels():
            shots.set(label="auto")
        elif product and product.name:
            shots.set(caption=words.made(product.name))
        self._linger(
            "End on what is left.", fate, {"dies": 2.2, "still life": 3.4}.get(fate.kind, 4)
        )

    def _step_by_step(self, fate: Fate, steps: list[Stage], product: Product | None) -> None:
        """The steps of a synthesis all run at once, so the run begins again for each of them."""
        shots, count = self._shots, min(len(steps), MOST_STEPS)
        self._introduce(holding(framed(self._bounds, self._first)))
        for number in range(count):
            box, end, core = steps[number * (len(steps) - 1) // (count - 1)]
            box = framed(grown(box, 3), self._first)  # What it works on may lie just beside it.
            shots.set(caption=words.part_of(number + 1, count))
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
            slow, seconds = shots.slow(min(SLOW, 2 + end / 6)), 2 + 2.5 * math.log2(1 + end / 30)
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
        if product.name:
            self._shots.set(caption=words.made(product.name))
        self._shots.set(camera=moving_to(product.view))
        self._linger("Move close to the product.", fate, 2)
        self._linger("End on it.", fate, 2.2)

    def _linger(self, why: str, fate: Fate, seconds: float) -> None:
        """Stay with a settled pattern for about that long, and for whole periods if they fit."""
        shots, period = self._shots, fate.period or 1
        if fate.kind in ("dies", "still life"):
            shots.pause(why, seconds)
            return
        speed = shots.slow(max(SLOW, period / 4))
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
        # A finished copy beside the synthesis would take a following camera away with it.
        is_beside_a_copy = fate.emitter and sum(map(len, self._ships)) < self._first.population
        if is_beside_a_copy and is_a_construction(self._ships, self._first) and age < 150:
            return holding(framed(self._seen.bounds_within(0, age + _SHORT_STORY), self._first))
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
                self._shots.steady("Move close to where it will happen.", SLOW, 2)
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

    def _pass_through(self, fate: Fate, passage: Passage, first_event: int) -> None:
        """Stand at a machine, with room around it to see the ships come and go."""
        shots, age, view = self._shots, fate.age or 0, passage.machine
        for event in self._seen.events or ():
            view = union(view, event.box)
        view = grown(view, max(8, round(0.1 * height_of_view(view))))
        whole = union(view, framed(self._bounds, self._first))
        if height_of_view(whole) < 1.3 * height_of_view(view):
            self._introduce(holding(whole))
        else:
            self._introduce(holding(whole if height_of_view(whole) < LARGE else view))
            shots.set(camera=moving_to(view))
            shots.steady("Move close to the machine.", shots.slow(min(SLOW, 1 + age / 8)), 2)
        self._wait_until(first_event - 4, "first")
        # A later ship does nothing new, but it is worth seeing, so there is no hurry between them.
        seconds = 4 + 4.5 * math.log2(1 + max(age - shots.age, 0) / 60)
        slow = shots.slow(min(SLOW, 2 + age / 8))
        why = "Watch the ships meet the machine.", "Slow down as it comes to an end."
        shots.hurry(why, age, seconds, max(slow, min(shots.speed, BRISK)), shots.slow(slow + 2))
        rule, is_restored = self._first.rule, passage.is_restored
        shots.set(
            caption=words.passage(self._ships, passage.ships_out, rule, is_restored=is_restored)
        )
        self._linger("End on what has become of the ships.", fate, 3.6)

    def _show_the_reaction(self, reaction: Reaction, age: int, camera: str) -> None:
        """Give the time to the reaction itself, and little to what becomes of its output."""
        shots, whole = self._shots, union(self._bounds, reaction.output)
        for event in find_events(
            self._seen.run, self._first, self._first.generation + reaction.age
        ):
            whole = union(whole, event.box)
        if reaction.input:
            shots.add("part", f"input@{text_of(reaction.input)}")
        if reaction.is_marked:
            shots.add("label", f"mark@{text_of(reaction.output)}")
        self._introduce(holding(framed(whole, self._first)))
        shots.set(**{"label": ""} if reaction.is_marked else {})
        why = "Watch the reaction.", "Slow down as its output appears."
        seconds, slow = 3 + 4 * math.log2(1 + reaction.age / 60), shots.slow(SLOW)
        shots.hurry(why, reaction.age, seconds, slow, slow)
        shots.set(caption=words.output(reaction.age, is_marked=reaction.is_marked))
        if reaction.input:
            shots.add("label", f"start@{text_of(reaction.input)}")
        # A shape that comes back may do so by chance, so only a mark makes it the output.
        word = "output" if reaction.is_marked else "again"
        shots.add("label", f"{word}@{text_of(reaction.output)}")
        shots.pause("Point at the output.", 3.2)
        shots.set(caption=words.GENERATION, label="", camera=camera)
        why = "Hurry through what comes after the reaction.", "Slow down as it comes to an end."
        seconds = 2 + math.log2(1 + (age - reaction.age) / 60)
        shots.hurry(why, age, seconds, shots.slow(BRISK), shots.slow(BRISK))

    def _watch_the_end_closely(self, age: int, close: Box, whole: Box) -> None:
        """From afar, the last action of a large pattern would be a speck among still ones."""
        shots = self._shots
        shots.set(camera=moving_to(close))
        shots.ramp("Move close to the last of the action.", age - 130, shots.speed, 45)
        shots.ramp("Watch it end.", age, 45, shots.slow(BRISK))
        shots.set(camera=moving_to(whole))
        shots.steady("Pull back to see all of it.", SLOW, 3)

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
        if age - shots.age > BRISK or (which == "last" and age > shots.age):
            why = f"Nothing new happens until the {which} event.", "Slow down to meet it."
            seconds = min(1.5 + math.log10(age - shots.age), 3.8)
            fewer, more = sorted(self._seen.at(each).population for each in (shots.age, age))
            if more > 1.3 * fewer + 5:  # A fuse that burns does nothing new, but it is the subject.
                why, seconds = ("The same reaction goes on and on.", why[1]), 2.5 * seconds
            shots.hurry(why, age, seconds, max(shots.speed, shots.slow(BRISK)), shots.slow(BRISK))


def _joined_events(events: list[Event], start: int, age: int) -> list[tuple[int, int]]:
    """The first and the last age of each event. If there are many, the nearest ones are joined."""
    spans = [(event.first - start, event.last - start) for event in events] or [(0, age)]
    if age - spans[-1][1] < max(age // 8, 12):
        spans[-1] = spans[-1][0], age
    while len(spans) > _MOST_EVENTS:
        place = min(range(1, len(spans)), key=lambda n: spans[n][0] - spans[n - 1][1])
        spans[place - 1 : place + 1] = [(spans[place - 1][0], spans[place][1])]
    return spans
