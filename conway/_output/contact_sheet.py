"""A contact sheet: a few frames side by side, each over its label, as PNG, PDF or SVG."""

import io
import math
from collections.abc import Callable, Collection, Sequence
from fractions import Fraction
from pathlib import Path
from typing import NamedTuple

from conway import _limits
from conway._frame import Frame
from conway._output.cue_sheet import Cue
from conway._output.pages import WRITERS, Page, Panel, Text
from conway._output.png import png_bytes
from conway._picture.text import Font, wrapped

SUFFIXES = tuple(WRITERS)
_LARGEST_PANEL = 1280


class SheetPlan(NamedTuple):
    """What goes on a contact sheet."""

    frames: Collection[int]
    """The numbers of the frames to show."""
    across: int | None = None
    """How many panels stand in a row, if the user has chosen that."""
    is_storyboard: bool = False
    """Whether the film has several shots, so that each label must say which one it is from."""
    names_generations: bool = False
    """Whether the labels must give the generation, because the captions do not."""
    title: str = ""
    """It stands once, over the sheet, and is cut off each frame."""
    text_ends: tuple[int, int] = 0, 0
    """The rows of a frame at which its title ends, and at which its caption ends."""
    font: Path | None = None
    bottom: int | None = None
    right: int | None = None
    """Where each frame is cut, if the panels share what lies below it or on its right."""
    below: Callable[[Font, int], Frame] | None = None
    beside: Callable[[Font, int], Frame] | None = None
    """They draw what is shared, for a width or for a height."""

    def panel(self, frame: Frame, cue: Cue, seconds: Fraction, suffix: str) -> Panel:
        """What the sheet shows of a frame. In PDF and SVG the caption becomes real text."""
        is_png, is_alone = suffix == ".png", len(self.frames) == 1
        if is_png and is_alone:
            return Panel(png_bytes(frame), frame.size, "")
        pixels = frame.pixels[self.text_ends[not is_png] : self.bottom, : self.right]
        image = frame._replace(pixels=pixels).image()
        largest = min(_LARGEST_PANEL, _limits.FRAME_SIDE / math.sqrt(len(self.frames)))
        if is_png and max(image.size) > largest:
            image = image.convert("RGB").reduce(math.ceil(max(image.size) / largest))
        lines = [] if is_png or self.is_storyboard else [frame.caption]
        lines += [] if is_alone else self._label(cue, seconds)
        image.save(packed := io.BytesIO(), "png", compress_level=3)
        return Panel(packed.getvalue(), image.size, "\n".join(filter(None, lines)))

    def _label(self, cue: Cue, seconds: Fraction) -> list[str]:
        generation = "" if cue.generation is None else f"generation {cue.generation}"
        if not self.is_storyboard:
            return [generation] if self.names_generations else []
        minutes, rest = divmod(float(seconds), 60)
        when = [
            f"shot {cue.shot}",
            f"line {cue.line}" * bool(cue.line),
            f"{minutes:.0f}:{rest:04.1f}",
        ]
        view = "view " + ",".join(str(round(number)) for number in cue.view) if cue.view else ""
        return [", ".join(filter(None, row)) for row in (when, [generation, view])]


def contact_sheet(
    panels: Sequence[Panel], plan: SheetPlan, suffix: str
) -> tuple[bytes, tuple[int, int]]:
    """The content of the file, and the width and height of the sheet."""
    if suffix == ".png" and len(plan.frames) == 1:
        return panels[0].png, panels[0].size
    page = _laid_out(panels, plan)
    return WRITERS[suffix](page), (page.width, page.height)


def _laid_out(panels: Sequence[Panel], plan: SheetPlan) -> Page:
    width, height = panels[0].size
    size = max(12, max(width, height) // (30 if plan.is_storyboard or len(panels) == 1 else 22))
    font, labels = Font(size, plan.font), [panel.label.splitlines() for panel in panels]
    lines = max(map(len, labels))
    slot_width = max([width, *(font.width(line) for label in labels for line in label)]) + size
    slot_height = height + (font.line_height * (3 * lines + 1) // 3 if lines else 0) + size
    across = plan.across or _panels_across(len(panels), slot_width / slot_height)
    page_width = across * slot_width + size

    large = font.at(max(size * 1.3, page_width / 45), bold=True)
    title = wrapped(plan.title, page_width - 2 * size, large.width)
    texts = [
        Text(line, large, size + number * large.line_height, page_width // 2)
        for number, line in enumerate(title)
    ]
    first_top, corners = size + len(title) * large.line_height + size * bool(title), []
    for number, label in enumerate(labels):
        top = first_top + number // across * slot_height
        middle = (size + slot_width) // 2 + number % across * slot_width
        corners.append((top, middle - width // 2))
        below = top + height + size // 3
        texts += [Text(t, font, below + n * font.line_height, middle) for n, t in enumerate(label)]
    placed, page_height = list(zip(corners, panels, strict=True)), corners[-1][0] + slot_height
    if plan.below:
        picture = plan.below(font, page_width - 2 * size)
        placed.append(((page_height, size), Panel(png_bytes(picture), picture.size, "")))
        page_height += picture.size[1] + size
    if plan.beside:
        picture = plan.beside(font, corners[-1][0] + height - first_top)
        placed.append(((first_top, page_width), Panel(png_bytes(picture), picture.size, "")))
        page_width += picture.size[0] + size
    return Page(page_width, page_height, placed, texts)


def _panels_across(count: int, shape: float) -> int:
    """How many panels of that shape to put in a row, for a landscape page with few gaps."""

    def fault(across: int) -> float:
        down = -(-count // across)
        return abs(math.log(across * shape / down / 1.4)) + 0.25 * (across * down - count)

    return min(range(1, count + 1), key=fault)
