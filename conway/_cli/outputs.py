"""The flags that say where a film goes, and the line that says what was written."""

from typing import Any

from conway._output.sinks import Written
from conway._script.flags import Decorator, option, together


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
            "Output", "--panels", metavar="N|ROWSxCOLS", help="The panels of a contact sheet. [12]"
        ),
    )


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
