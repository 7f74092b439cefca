"""`auto`, a film that directs itself."""

from typing import Any

from conway._atomic import StrPath, path_text
from conway._director.script import FilmScript, direct
from conway._director.subject import Subject
from conway._errors import notes_silenced
from conway._public.board import Board, label_of, remarks_of, world_of
from conway._public.film import Film
from conway._public.playable import Playable
from conway._request.options import checked


def auto(board: Board, **options: Any) -> Film:
    """Watch what a board does, and make the film that shows it best.

    The film is 1280 x 720 at 30 fps in the activity theme, and lasts from 4 to 60 seconds. The
    same board always gives the same film. Saved as a `.txt` file, it gives its script.

    Args:
        board: The pattern. The film gives the name and the author from its file.
        options: `seconds` (the whole length), `resolution`, `fps`, `theme`, `title`, `font`,
            `start`, `end` and `quiet`, as for `Movie`. They overrule the director.

    Example:
        conway.auto(conway.load("acorn")).save("acorn.mp4", "acorn.txt")
    """
    given, world = checked(options), world_of(board)
    with notes_silenced(given.get("quiet", False)):
        script = direct(world, Subject.of(remarks_of(board), label_of(board)), given)
    return _DirectedFilm(script)


class _DirectedFilm(Film):
    def __init__(self, script: FilmScript) -> None:
        Playable.__init__(self, script.recipe())
        self._script = script

    def save(self, path: StrPath, *more_paths: StrPath, **options: Any) -> None:
        names = [path_text(each) for each in (path, *more_paths)]
        films = [name for name in names if not is_script(name)]
        if films:
            super().save(*films, **options)
        for name in filter(is_script, names):
            self._script.save(name)


def is_script(name: str) -> bool:
    return name.lower().endswith(".txt")
