"""Directing a film: from a scene to the lines of its script."""

import os
import shlex
from collections.abc import Sequence
from fractions import Fraction
from functools import partial
from itertools import accumulate, repeat
from pathlib import Path
from typing import Any, NamedTuple

from conway._atomic import always, write_bytes
from conway._director.observing import observe
from conway._director.pace import Take, Takes, fitted, frame_counts, number_text
from conway._director.stories.choosing import tell
from conway._director.subject import Subject
from conway._director.words import one_line
from conway._errors import ConwayError, OptionError, notes_silenced
from conway._files.saving import encode
from conway._picture.layout import DEFAULT_SIZE
from conway._picture.text import can_draw
from conway._request.options import Options
from conway._request.recipe import FilmRecipe, Given, film_recipe
from conway._script.reading import PATTERN_MARK, one_movie, scene_in
from conway._source.source import Life
from conway._world.run import Run
from conway._world.sets import same
from conway._world.world import World

OPTIONS = "seconds", "resolution", "fps", "theme", "title", "font", "end", "start", "quiet"
"""The options of a film that overrule the director."""
DEFAULT_FPS = Fraction(30)
_DEFAULTS: dict[str, Any] = {"fps": DEFAULT_FPS, "resolution": DEFAULT_SIZE, "theme": "dark"}
_SHORTEST, _LONGEST = 4, 58
_MOST_CELLS_AS_RLE = 100_000


class Script(NamedTuple):
    """A directed film."""

    scenes: list[list[str]]
    """The lines of each scene. The first of them lacks the words that name the pattern."""
    options: Options
    run: Run

    def recipe(self) -> FilmRecipe:
        """The film, as `conway film` would read it from the script."""
        given = {name: getattr(self.options, name) for name in ("fps", "resolution", "quiet")}
        # The script that is saved has two lines of heading before its shots.
        first_lines = accumulate(map(len, self.scenes), initial=3)
        movies = map(one_movie, self.scenes, repeat(partial(Life, self.run)), first_lines)
        return film_recipe(tuple(movies), given, 0)

    def save(self, path: str, scene_words: Sequence[str] = ()) -> None:
        """Write the script. It holds the pattern itself, unless `scene_words` give the same one."""
        world, options, pattern = self.run.origin, self.options, list[str]()
        folder = Path(path).absolute().parent
        # Once the script exists, a built-in name such as `glider.txt` would mean the script.
        names_itself = any(word.lower().startswith(Path(path).name.lower()) for word in scene_words)
        if names_itself or not _give(scene_words, folder, world):
            scene_words, is_small = ["-"], world.population <= _MOST_CELLS_AS_RLE
            with notes_silenced():
                text = encode(world, "rle" if is_small else "macrocell").decode()
            pattern = ["", *(f"{PATTERN_MARK} {line}" for line in text.splitlines())]
        name, (width, height) = one_line(Path(path).name, 200), options.resolution or DEFAULT_SIZE
        size = [] if (width, height) == DEFAULT_SIZE else ["--resolution", f"{width}x{height}"]
        film = Path(name).with_suffix(".mp4").name
        command = ["conway", "film", name, "--fps", str(options.fps), *size, "-o", film]
        lines = [f"# To film this script: {shlex.join(command)}", ""]
        for first, *later in self.scenes:
            lines += [f"{shlex.join(scene_words)} {first}", *later]
        content = "".join(f"{line}\n" for line in lines + pattern).encode()
        write_bytes(path, content, always)  # A script is there to be edited.


def direct(world: World, subject: Subject, given: Given) -> Script:
    """Watch a pattern, and write its script. `given` may hold any of the `OPTIONS`."""
    for name in given.keys() - OPTIONS:
        raise OptionError(f"an automatic film takes no {name}; it takes {', '.join(OPTIONS)}")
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
    seen = observe(run, first, end)
    title = options.title
    # Words from the file that no font here can draw are left out.
    subject = Subject(*(each * can_draw(one_line(each), options.font) for each in subject))
    subject = subject._replace(name=subject.name or "A pattern")
    subject = subject._replace(
        name=one_line(subject.name) if title is None else one_line(title, 999)
    )

    def written(stretch: float) -> list[Take]:
        shots = Takes(options.fps, stretch)
        tell(seen, subject, shots, end)
        return shots.written

    shots = written(1)
    natural = float(sum(frame_counts(shots, options.fps)) / options.fps)
    wanted = min(max(natural, _SHORTEST), _LONGEST) if options.seconds is None else options.seconds
    if wanted != natural:
        frames = options.length(wanted)
        shots = fitted(written(wanted / natural), options.fps, frames)
        if sum(frame_counts(shots, options.fps)) != frames:
            raise OptionError(
                f"{wanted:g} seconds at {float(options.fps):g} fps are too few frames for this film"
            )
    return Script(_scenes_of(shots, first.generation, options), options, run)


def _scenes_of(shots: Sequence[Take], generation: int, options: Options) -> list[list[str]]:
    """The lines of the shots, grouped into scenes. The film begins at that generation."""
    look = [("theme", options.theme)]
    look += [("font", os.fspath(options.font))] if options.font else []
    scenes: list[list[str]] = []
    for shot in shots:
        flags = shot.flags
        if not scenes or shot.start is not None:
            scenes.append([])
            start = options.start + (shot.start or 0)
            flags = [("start", str(start))] * bool(start) + look + flags
        scenes[-1].append(_line_of(shot._replace(flags=flags), generation, options.fps))
    return scenes


def _line_of(shot: Take, start: int, fps: Fraction) -> str:
    first, last = map(number_text, shot.speeds)
    flags = [*shot.flags, ("speed", first if first == last else f"{first}..{last}")]
    if shot.end is None:
        frames = frame_counts([shot], fps)[0]
        flags.append(("seconds", f"{round(float(frames / fps), 2 if fps < 90 else 4):g}"))
    else:
        flags.append(("end", str(start + shot.end)))
    words = []
    for name, value in flags:
        # A switch has no value. With `=`, a value that begins with a minus is not taken for a flag.
        is_switch, joint = name in ("graph", "grid"), "=" if value.startswith("-") else " "
        words.append(f"--{name}" if is_switch else f"--{name}{joint}{shlex.quote(value)}")
    return f"{' '.join(words)}  # {shot.why}"


def _give(scene_words: Sequence[str], folder: Path, world: World) -> bool:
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
