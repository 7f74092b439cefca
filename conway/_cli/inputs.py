"""What the commands that take a scene do alike."""

from collections.abc import Iterable

from conway._errors import ConwayError, note
from conway._files.loading import file_of
from conway._files.source import is_same_file
from conway._scene.building import Scene
from conway._world.world import World


def started_board(scene: Scene, start: int | None) -> World:
    """The scene's world after `--start` generations."""
    note_seed(scene)
    return scene.world.step(start or 0)


def note_seed(scene: Scene) -> None:
    """Tell the seed of a random board, so that the run can be repeated."""
    if scene.seed is not None:
        note(f"seed {scene.seed}")


def protect_inputs(scene: Scene, outputs: Iterable[str]) -> None:
    """Refuse an output that would replace one of the scene's own pattern files."""
    for output in outputs:
        if is_input(scene.sources, output):
            raise ConwayError(f"cannot write {output}: it is the input pattern")


def is_input(sources: Iterable[str], path: str) -> bool:
    """Whether one of these patterns was read from that file."""
    return any(file and is_same_file(file, path) for file in map(file_of, sources))
