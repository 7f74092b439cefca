"""What several commands do alike: guarding their inputs, and naming and reporting their outputs."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from conway._draw.outputs import OPTIONS, Outputs, checked_outputs
from conway._errors import ConwayError, note
from conway._files.loading import file_of
from conway._files.source import is_same_file
from conway._output.sinks import Written
from conway._scene.building import Scene
from conway._script.flags import Decorator, option, together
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


def output_flags(*, required: bool = True, more: str = "") -> Decorator[Any]:
    return together(
        option(
            "Output",
            "-o",
            "--output",
            "outputs",
            multiple=True,
            required=required,
            metavar="FILE",
            help=".avi, .mp4, .webm, .gif or .apng; .png, .pdf or .svg for a contact sheet; "
            f".csv for a cue sheet; {more}no suffix for a folder of frames. May be repeated.",
        ),
        option(
            "Output",
            "--quality",
            metavar="1..100",
            help="Lower is smaller. [75; GIF and APNG, 100]",
        ),
        option("Output", "--max-size", metavar="SIZE", help="As 8MB. Lowers quality, then size."),
        option(
            "Output",
            "--panels",
            metavar="N|RxC|GEN,...",
            help="The panels of a sheet, or their generations. [12]",
        ),
        option("Output", "--sound", metavar="FILE", help="Music or narration, for a video."),
    )


def outputs_of(names: Sequence[str], flags: Mapping[str, Any]) -> Outputs:
    return checked_outputs(names, **{name: flags[name] for name in OPTIONS})


def summary(written: Written, seed: int | None) -> str:
    """One line on one output."""
    frames = "1 frame" if written.frames == 1 else f"{written.frames} frames"
    parts = ["a picture" if written.frames == 1 else f"a contact sheet of {frames}"]
    if written.seconds is not None:
        parts = [
            f"{frames} at {float(written.frames / written.seconds):.5g} fps",
            f"{float(written.seconds):.2f} s",
        ]
    parts = (
        [*parts, "{}x{}".format(*written.size)]
        if written.size
        else [f"a cue sheet of {parts[0]}", parts[1]]
    )
    parts += [f"{written.bytes / 1000:,.0f} kB"]
    if seed is not None:
        parts.append(f"seed {seed}")
    return f"{written.name}: {', '.join(parts)}"
