"""Directing a film: from a scene to the lines of its script."""

import os
import shlex
from collections.abc import Sequence
from fractions import Fraction
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from conway._atomic import always, write_bytes
from conway._director import words
from conway._director.history import watch, world_of
from conway._director.pace import number_text
from conway._director.point import story_of
from conway._director.shots import Take, fitted, introduced, placed, should_turn, takes_of
from conway._director.subject import Subject, one_line
from conway._errors import ConwayError, OptionError, notes_silenced
from conway._files.saving import encode
from conway._picture.layout import DEFAULT_SIZE
from conway._picture.text import can_draw
from conway._request.options import Options
from conway._request.recipe import FilmRecipe, Given, film_recipe
from conway._rules.life_like import CONWAY
from conway._script.reading import PATTERN_MARK, one_movie, scene_in
from conway._source.source import Life
from conway._world.box import Box
from conway._world.run import Run
from conway._world.sets import same
from conway._world.world import World

OPTIONS = "seconds", "resolution", "fps", "theme", "title", "font", "end", "start", "quiet"
"""The options of a film that overrule the director."""
DEFAULT_FPS = Fraction(30)
_DEFAULTS: dict[str, Any] = {"fps": DEFAULT_FPS, "resolution": DEFAULT_SIZE, "theme": "activity"}
_MOST_CELLS_AS_RLE = 100_000


class Section(NamedTuple):
    """The lines between two cuts. The first of them lacks the words that name the pattern."""

    lines: list[str]
    world: World | None
    """What it shows, if that is only some of the pattern."""


class FilmScript(NamedTuple):
    """A directed film."""

    sections: list[Section]
    options: Options
    run: Run
    is_turned: bool

    def recipe(self) -> FilmRecipe:
        """The film, as `conway film` would read it from the script."""
        given = {name: getattr(self.options, name) for name in ("fps", "resolution", "quiet")}
        movies, line_number = [], 3  # The script that is saved has two lines of heading.
        for lines, world in self.sections:
            run = self.run if world is None else Run(world)
            movies.append(one_movie(lines, partial(Life, run), line_number))
            line_number += len(lines)
        return film_recipe(tuple(movies), given, 0)

    def save(self, path: str, scene_words: Sequence[str] = ()) -> None:
        """Write the script. It holds the pattern itself, unless `scene_words` give the same one."""
        world, options, pattern = self.run.origin, self.options, list[str]()
        folder = Path(path).absolute().parent
        if self.is_turned and scene_words:
            scene_words = [f"{scene_words[0]}:rot270", *scene_words[1:]]
        # Once the script exists, a built-in name such as `glider.txt` would mean the script.
        names_itself = any(word.lower().startswith(Path(path).name.lower()) for word in scene_words)
        is_shown = any(section.world is None for section in self.sections)
        if is_shown and (names_itself or not _is_named_by(scene_words, folder, world)):
            scene_words, is_small = ["-"], world.population <= _MOST_CELLS_AS_RLE
            with notes_silenced():
                text = encode(world, "rle" if is_small else "macrocell").decode()
            pattern = ["", *(f"{PATTERN_MARK} {line}" for line in text.splitlines())]
        name, (width, height) = one_line(Path(path).name, 200), options.resolution or DEFAULT_SIZE
        size = [] if (width, height) == DEFAULT_SIZE else ["--resolution", f"{width}x{height}"]
        film = Path(name).with_suffix(".mp4").name
        command = ["conway", "film", name, "--fps", str(options.fps), *size, "-o", film]
        lines = [f"# To film this script: {shlex.join(command)}", ""]
        for (first, *later), some in self.sections:
            named = scene_words if some is None else [_as_one_word(some)]
            lines += [f"{shlex.join(named)} {first}", *later]
        content = "".join(f"{line}\n" for line in lines + pattern).encode()
        write_bytes(path, content, always)  # A script is there to be edited.


def direct(world: World, subject: Subject, given: Given) -> FilmScript:
    """Watch a pattern, and write its script. `given` may hold any of the `OPTIONS`."""
    if wrong := sorted(given.keys() - OPTIONS):
        raise OptionError(f"an automatic film takes no {wrong[0]}; it takes {', '.join(OPTIONS)}")
    options = Options(**_DEFAULTS | {k: v for k, v in given.items() if v is not None})
    run = Run(world)
    first = run.skip_to(world.generation + options.start)
    if not first.running.population and not first.rule.wakes_empty_space:
        raise ConwayError("the pattern has no live cells, so there is nothing to film")
    end = None if options.end is None else options.end - first.generation
    if end is not None and end < 0:
        raise OptionError(
            f"the film begins at generation {first.generation}, so it cannot end at {options.end}"
        )
    story, (width, height) = story_of(watch(run, first), end), options.resolution or DEFAULT_SIZE
    # Words from the file that no font here can draw are left out.
    subject = Subject(*(each if can_draw(each, options.font) else "" for each in subject))
    if subject.description and first.rule != CONWAY:
        story = story._replace(growth=None)  # Under many rules, almost everything grows.
    subject = subject if options.title is None else subject._replace(name=one_line(options.title))
    title, captions = subject.opening(words.setting(first, subject.name))
    aspect, is_turned = width / height, should_turn(story, width / height)
    takes = takes_of(story, captions, float(options.fps), 1 / aspect if is_turned else aspect)
    takes = placed(takes, story, captions, aspect, is_turned=is_turned)
    look = {"theme": options.theme, "title": "" if options.title == "" else title}
    look |= {"settled": str(story.history.settled)} if options.style.ember else {}
    look |= {"font": os.fspath(options.font)} if options.font else {}
    sections, before, turns = list[Section](), takes[0], 3 if is_turned else 0
    for take in introduced(fitted(takes, options), story, captions):
        if take.is_after_a_cut:
            sections.append(
                Section([], world_of(take.cells, world).turned(turns) if take.cells else None)
            )
            start = options.start + take.beat.first
        flags = {"start": str(start)} | look if take.is_after_a_cut else {}
        flags |= _flags_of(take, None if take.is_after_a_cut else before, first.generation)
        sections[-1].lines.append(_line_of(flags, take.why))
        before = take
    return FilmScript(sections, options, Run(world.turned(turns)) if turns else run, is_turned)


def _as_one_word(world: World) -> str:
    """The cells as RLE, with their place."""
    box = world.bounds or world.extent
    lines = encode(world._replace(extent=box), "rle").decode().splitlines()
    return f"{''.join(line for line in lines if line[0] not in '#x')}@{box.top},{box.left}"


def _flags_of(take: Take, before: Take | None, generation: int) -> dict[str, str]:
    """What a line must say after the one `before`, in a film that begins at that generation."""
    (start, end), beat, flags = map(_box_text, take.views), take.beat, {}
    if take.caption != (before.caption if before else ""):
        flags["caption"] = take.caption
    if take.label != (before and before.label):
        flags["label"] = f"{take.label[0]}@{_box_text(take.label[1])}" if take.label else ""
    if take.has_graph and not (before and before.has_graph):
        flags["graph"] = ""
    if not before or before.views[1] != take.views[1]:
        flags["camera"] = f"{'' if before else start}..{end}"
    first, last = map(number_text, beat.speeds)
    flags["speed"] = first if first == last else f"{first}..{last}"
    return flags | (
        {"seconds": f"{beat.pause:.5g}"} if beat.pause else {"end": str(generation + beat.last)}
    )


def _box_text(box: Box) -> str:
    return ",".join(map(str, box))


def _line_of(flags: dict[str, str], why: str) -> str:
    parts = []
    for name, value in flags.items():
        # With `=`, a value that begins with a minus is not taken for a flag.
        joint = "=" if value.startswith("-") else " "
        if (name, value) != ("start", "0"):
            parts.append("--graph" if name == "graph" else f"--{name}{joint}{shlex.quote(value)}")
    return f"{' '.join(parts)}  # {why}"


def _is_named_by(scene_words: Sequence[str], folder: Path, world: World) -> bool:
    """Whether these words, in a script in that folder, give that world."""
    line = shlex.join(scene_words)
    if not scene_words or not line.isprintable():
        return False
    try:
        with notes_silenced():
            other = scene_in(line, folder).world
    except (ConwayError, OSError):
        return False
    settings = [(each.rule, each.surface, each.generation) for each in (other, world)]
    return settings[0] == settings[1] and same(other.cells, world.cells)
