"""A contact sheet: a few frames side by side, each over its label, as PNG, PDF or SVG."""

import io
import math
import warnings
from collections.abc import Collection, Sequence
from fractions import Fraction
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from conway._arrays import Pixels
from conway._frame import Frame
from conway._output.cue_sheet import Cue
from conway._output.png import png_bytes
from conway._picture.text import Font, stamp, wrapped

SUFFIXES = ".png", ".pdf", ".svg"
_LARGEST_PANEL = 1280
_PAGE_INCHES = 10
_BLACK_INK = np.arange(255, -1, -1, dtype=np.uint8)


class Panel(NamedTuple):
    pixels: Pixels
    label: str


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

    def panel(self, frame: Frame, cue: Cue, seconds: Fraction, suffix: str) -> Panel:
        """What the sheet shows of a frame. In PDF and SVG the caption becomes real text."""
        from PIL import Image

        is_png, is_alone = suffix == ".png", len(self.frames) == 1
        if is_png and is_alone:
            return Panel(frame.rgb(), "")
        image = Image.fromarray(frame.rgb()[self.text_ends[not is_png] :])
        if is_png:
            image = image.reduce(math.ceil(max(image.size) / _LARGEST_PANEL))
        lines = [] if is_png or self.is_storyboard else [frame.caption]
        lines += [] if is_alone else self._label(cue, seconds)
        return Panel(np.asarray(image), "\n".join(filter(None, lines)))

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


class _Text(NamedTuple):
    words: str
    font: Font
    top: int
    middle: int


class _Page(NamedTuple):
    """Where everything stands on a sheet, in the pixels of its panels."""

    width: int
    height: int
    corners: list[tuple[int, int]]
    texts: list[_Text]


def contact_sheet(
    panels: Sequence[Panel], plan: SheetPlan, suffix: str
) -> tuple[bytes, tuple[int, int]]:
    """The content of the file, and the width and height of the sheet."""
    if suffix == ".png" and len(plan.frames) == 1:
        frame = Frame(panels[0].pixels)
        return png_bytes(frame), frame.size
    page = _laid_out(panels, plan)
    data = _as_png(page, panels) if suffix == ".png" else _as_drawing(page, panels, suffix)
    return data, (page.width, page.height)


def _laid_out(panels: Sequence[Panel], plan: SheetPlan) -> _Page:
    height, width, _ = panels[0].pixels.shape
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
        _Text(line, large, size + number * large.line_height, page_width // 2)
        for number, line in enumerate(title)
    ]
    first_top, corners = size + len(title) * large.line_height + size * bool(title), []
    for number, label in enumerate(labels):
        top = first_top + number // across * slot_height
        middle = (size + slot_width) // 2 + number % across * slot_width
        corners.append((top, middle - width // 2))
        below = top + height + size // 3
        texts += [_Text(t, font, below + n * font.line_height, middle) for n, t in enumerate(label)]
    return _Page(page_width, corners[-1][0] + slot_height, corners, texts)


def _panels_across(count: int, shape: float) -> int:
    """How many panels of that shape to put in a row, for a landscape page with few gaps."""

    def fault(across: int) -> float:
        down = -(-count // across)
        return abs(math.log(across * shape / down / 1.4)) + 0.25 * (across * down - count)

    return min(range(1, count + 1), key=fault)


def _as_png(page: _Page, panels: Sequence[Panel]) -> bytes:
    grey = np.full((page.height, page.width), 255, np.uint8)
    for words, font, top, middle in page.texts:
        stamp(grey, font.ink(words), top, middle - (font.width(words) + 1) // 2, _BLACK_INK)
    sheet = grey[..., None].repeat(3, axis=2)
    for (top, left), (pixels, _) in zip(page.corners, panels, strict=True):
        height, width, _ = pixels.shape
        sheet[top - 1 : top + height + 1, left - 1 : left + width + 1] = 150
        sheet[top : top + height, left : left + width] = pixels
    return png_bytes(Frame(sheet))


def _as_drawing(page: _Page, panels: Sequence[Panel], suffix: str) -> bytes:
    """A PDF or an SVG. Its text can be selected, and its pictures keep every pixel unblurred."""
    import matplotlib
    from matplotlib.figure import Figure
    from matplotlib.font_manager import FontProperties
    from matplotlib.patches import Rectangle

    inches = _PAGE_INCHES / max(page.width, page.height)  # For one pixel.
    figure = Figure(figsize=(page.width * inches, page.height * inches))
    axes = figure.add_axes((0, 0, 1, 1))
    for (top, left), (pixels, _) in zip(page.corners, panels, strict=True):
        height, width, _ = pixels.shape
        place = left, left + width, top + height, top
        axes.imshow(pixels, extent=place, interpolation="none", aspect="auto")
        axes.add_patch(Rectangle((left, top), width, height, fill=False, lw=0.5, color="0.6"))
    for words, font, top, middle in page.texts:
        weight, points = "bold" if font.bold else "normal", font.size * inches * 72
        face = FontProperties(family="DejaVu Sans", weight=weight, size=points, fname=font.file)
        axes.text(middle, top + font.size, words, ha="center", font=face, parse_math=False)
    axes.set(xlim=(0, page.width), ylim=(page.height, 0))
    axes.set_axis_off()
    content = io.BytesIO()
    real_text: Any = {"pdf.fonttype": 42, "svg.fonttype": "none", "image.composite_image": False}
    # A letter that the font lacks has had its note already.
    with matplotlib.rc_context(real_text), warnings.catch_warnings(action="ignore"):
        figure.savefig(content, format=suffix[1:])
    return content.getvalue()
