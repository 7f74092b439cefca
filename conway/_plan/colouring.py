"""Choosing a shot's shading and its key, from its theme, its options and what its run holds."""

from collections import Counter
from itertools import count
from typing import Any, NamedTuple

import numpy as np

from conway._errors import OptionError
from conway._picture.colours import Colour
from conway._picture.overlays.colour_bar import ColourScale
from conway._picture.shadings.activity import ByActivity, OnAGround
from conway._picture.shadings.numbers import COLOUR_MAP_STEPS, Amounts, OwnColours, WholeNumbers
from conway._picture.shadings.parts import MOST_PART_COLOURS, WithParts
from conway._picture.shadings.shading import Plain, Shading
from conway._picture.state_colours import distinct_colours, rule_colours
from conway._picture.themes import Theme
from conway._plan.timeline import Timeline
from conway._request.options import Options
from conway._rules.life_like import CONWAY
from conway._rules.rule import Rule
from conway._source.arrays import MOST_WHOLE_NUMBERS, Contents
from conway._source.source import Source

_MOST_COUNTED = 4_000_000
_MOST_STATES = 16
"""More different values than this are amounts, unless the user names some of them."""


class Colouring(NamedTuple):
    """How a shot's cells are coloured, and what explains the colours."""

    shading: Shading
    key: list[tuple[str, Colour]]
    scale: ColourScale | None = None
    """The colour map and its limits, if the values are amounts."""


def choose_colouring(timeline: Timeline) -> Colouring:
    colouring = _without_parts(timeline.options, timeline.source)
    if not timeline.parts or not timeline.parts.names:
        return colouring
    base, names = colouring.shading, timeline.parts.names[:MOST_PART_COLOURS]
    given = [(timeline.options.colors or {}).get(name) for name in names]
    # Each part has the colour of its place, so that it keeps it when a later shot adds a part.
    cool = base.accents[:1] if isinstance(base, ByActivity) else ()
    usual = distinct_colours(len(names), base.dead, base.alive, *cool, *filter(None, given[:8]))
    colours = tuple(own or each for own, each in zip(given, usual, strict=True))
    return colouring._replace(shading=WithParts(base.dead, base.alive, colours, base=base))


def _without_parts(options: Options, source: Source) -> Colouring:
    theme, contents, rule = options.style, source.contents, source.rule
    named = {*options.value_colours, *options.value_names}
    is_amounts = (
        options.cmap
        or options.clim
        or (
            contents
            and (contents.counts is None or (len(contents.counts) > _MOST_STATES and not named))
        )
    )
    if theme.ember and (is_amounts or (contents and contents.dimensions != 2)):
        raise OptionError(
            "the activity theme is for grids of cells or states, and has no meaning for "
            "amounts, rows or RGB grids; choose another theme, such as dark"
        )
    if contents and contents.dimensions == 3:
        if named or options.cmap or options.clim:
            raise OptionError(
                "an RGB grid has its own colours, so it takes no colors, legend or cmap"
            )
        stand_in = theme.background[0] ^ 1, theme.background[1] ^ 2, theme.background[2] ^ 1
        white = 1 if contents.highest <= 1 else 255
        own = OwnColours(
            theme.dead, theme.alive, (stand_in,), background=theme.background, white=white
        )
        return Colouring(own, [])
    values = contents.counts if contents else Counter()
    if values is None and named:
        raise OptionError(
            "colors and legend name whole numbers, but these arrays hold amounts; "
            "use cmap and clim for them"
        )
    if is_amounts or values is None:
        return _amounts(options, source)
    shading: Shading
    has_states = sum(value > 0 for value in values) > 1 or bool(rule and rule.states > 2)
    keeps_colours = bool(named) or bool(theme.ember and has_states)
    if (
        theme.shading is not Plain
        and not keeps_colours
        and (not contents or _has_dead_and_alive(contents))
    ):
        shading = theme.shading(theme.dead, theme.alive, theme.accents)
        return Colouring(shading, shading.key(rule) if _explains_theme(options, shading) else [])
    if theme.ember and not options.alive:  # The warm colour would say that all cells are active.
        theme = theme._replace(alive=theme.accents[0])
    if contents and not (contents.are_cells and named <= {0, 1}):
        shading = _whole_numbers(options, theme, values)
    else:
        shading = _states(options, theme, rule or CONWAY)
        if theme.ember and has_states and (ground := _commonest_state(source)):
            shading = OnAGround(shading.dead, shading.alive, shading.accents, ground=ground)
    key = [(name, shading.colour_of(value)) for value, name in options.value_names.items()]
    return Colouring(shading, key)


def _commonest_state(source: Source) -> int | None:
    """The state that most live cells have at the start, if there is one."""
    cells = source.origin.cells
    states = cells.listing()[1] if 0 < cells.population <= _MOST_COUNTED else None
    counts = np.bincount(states) if states is not None else np.zeros(1)
    return int(counts.argmax()) if 2 * counts.max() > cells.population else None


def _has_dead_and_alive(contents: Contents) -> bool:
    """Whether a theme can draw the values as cells: one is dead, and the others are above 0."""
    dead = [value for value in contents.counts or () if value <= 0]
    return contents.dimensions == 2 and (len(dead) == 1 or contents.are_cells)


def _explains_theme(options: Options, shading: Shading) -> bool:
    """Whether a theme's own key is drawn. A bare picture of cells stays bare."""
    if options.legend is not None:
        return bool(options.legend)
    if options.style.fills_frame:
        return False
    return options.counts if shading.key_goes_with_counts else options.has_words_or_moves


def _states(options: Options, theme: Theme, rule: Rule) -> Plain:
    for value in {*options.value_colours, *options.value_names}.difference(range(rule.states)):
        raise OptionError(f"{rule} has no state {value}; its states are 0 to {rule.states - 1}")
    colours = [theme.dead, theme.alive]
    if rule.states > 2:
        colours[1:] = rule_colours(rule, theme.dead, theme.alive)
        colours[1] = options.alive or colours[1]
    dead, alive, *more = (options.value_colours.get(*each) for each in enumerate(colours))
    return Plain(dead, alive, tuple(more))


def _whole_numbers(options: Options, theme: Theme, counts: Counter[int]) -> WholeNumbers:
    """A value from 0 to 255 has the colour that the theme gives to that state."""
    values = sorted({*counts, *options.value_colours, *options.value_names})
    if len(values) > MOST_WHOLE_NUMBERS:
        raise OptionError(f"at most {MOST_WHOLE_NUMBERS} values can have their own colours")
    highest = max((v for v in values if v <= 255), default=1)
    usual = [theme.dead, theme.alive, *distinct_colours(255, theme.dead, theme.alive)]
    unused = (usual[state % len(usual)] for state in count(max(highest, 1) + 1))
    colours = {v: usual[v] if 0 <= v <= 255 else next(unused) for v in values}
    colours |= options.value_colours
    return WholeNumbers(
        colours.get(0, theme.dead),
        colours.get(1, theme.alive),
        tuple(colours.values()),
        background=theme.background,
        values=tuple(values),
        shares=tuple(counts[value] / max(counts.total(), 1) for value in values),
    )


def _amounts(options: Options, source: Source) -> Colouring:
    import matplotlib

    theme, values, states = options.style, source.contents, (source.rule or CONWAY).states
    low, high = options.clim or ((values.lowest, values.highest) if values else (0, states - 1))
    if not low < high:  # All the values are equal, or all are NaN.
        low = low if np.isfinite(low) else 0
        high = low + max(abs(low), 1)
    colour_map: Any = options.cmap or matplotlib.colormaps["viridis"]
    steps = colour_map(np.linspace(0, 1, COLOUR_MAP_STEPS))[:, :3]
    colours = tuple((r, g, b) for r, g, b in np.rint(steps * 255).astype(int).tolist())
    amounts = Amounts(
        theme.dead, theme.alive, colours, background=theme.background, limits=(low, high)
    )
    scale = ColourScale(colours, low, high)
    if values:
        return Colouring(amounts, [], scale)
    dead, alive, *more = (amounts.colours[s] for s in amounts.states_of(np.arange(states)))
    return Colouring(Plain(dead, alive, tuple(more)), [], scale)
