"""Writing a page of pictures and words as PNG, PDF or SVG.

In PDF and SVG the words are real text, and the pictures keep every pixel.
"""

import base64
import io
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np

from conway._errors import ConwayError
from conway._frame import Frame
from conway._output.png import png_bytes
from conway._picture.font_files import face, runs_right_to_left, usual_file
from conway._picture.text import Font, stamp

_LONGER_SIDE = 720
"""Of a PDF or SVG page, in points. That is ten inches."""
_BORDER_GREY, _BORDER_POINTS = 150, 0.5
_BLACK_INK = np.arange(255, -1, -1, dtype=np.uint8)


class Panel(NamedTuple):
    png: bytes
    """The picture. It waits in this form, because 200 plain frames could fill the memory."""
    size: tuple[int, int]
    label: str


class Text(NamedTuple):
    """One line of words."""

    words: str
    font: Font
    top: int
    middle: int

    @property
    def left(self) -> int:
        return self.middle - (self.font.width(self.words) + 1) // 2


class Page(NamedTuple):
    """Where everything stands, in the pixels of the panels."""

    width: int
    height: int
    panels: list[tuple[tuple[int, int], Panel]]
    """Each comes with its top and left."""
    texts: list[Text]

    @property
    def points_per_pixel(self) -> float:
        return _LONGER_SIDE / max(self.width, self.height)


def _as_png(page: Page) -> bytes:
    from PIL import Image

    grey = np.full((page.height, page.width), 255, np.uint8)
    for text in page.texts:
        stamp(grey, text.font.ink(text.words), text.top, text.left, _BLACK_INK)
    sheet = grey[..., None].repeat(3, axis=2)
    for (top, left), (png, (width, height), _) in page.panels:
        sheet[top - 1 : top + height + 1, left - 1 : left + width + 1] = _BORDER_GREY
        picture = np.asarray(Image.open(io.BytesIO(png)).convert("RGB"))
        sheet[top : top + height, left : left + width] = picture
    return png_bytes(Frame(sheet))


def _as_pdf(page: Page) -> bytes:
    from fpdf import FPDF
    from fpdf.errors import FPDFException
    from PIL import Image

    scale = page.points_per_pixel
    pdf = FPDF(unit=scale, format=(page.width, page.height))
    pdf.add_page()
    pdf.set_draw_color(_BORDER_GREY)
    pdf.set_line_width(_BORDER_POINTS / scale)
    for (top, left), (png, size, _) in page.panels:
        pdf.image(io.BytesIO(png), left, top, *size)
        pdf.rect(left, top, *size)
    names: dict[Path, str] = {}
    for text in page.texts:
        if runs_right_to_left(text.words):  # fpdf would need another library to join the letters.
            ink = Image.fromarray(255 - text.font.ink(text.words))
            pdf.image(ink, text.left, text.top, *ink.size)
            continue
        for piece, file, start in _placed(text):
            if file not in names:
                names[file] = f"font{len(names)}"
                try:
                    pdf.add_font(names[file], fname=face(file, 20).path)  # type: ignore[arg-type]
                except (FPDFException, ValueError) as error:
                    raise ConwayError(f"the font {file} cannot go into a PDF ({error})") from None
            pdf.set_font(names[file], size=text.font.size * scale)
            pdf.text(start, text.top + text.font.size, piece)
    return bytes(pdf.output())


def _placed(text: Text) -> Iterator[tuple[str, Path, float]]:
    """The pieces of a line, each with its font file and its left end."""
    left = float(text.left)
    for piece, file in text.font.pieces(text.words):
        yield piece, file, left
        left += face(file, text.font.size).getlength(piece)


def _as_svg(page: Page) -> bytes:
    from xml.etree import ElementTree

    width, height = (f"{side * page.points_per_pixel:.2f}pt" for side in page[:2])
    svg = ElementTree.Element("svg", width=width, height=height, xmlns="http://www.w3.org/2000/svg")
    svg.set("xmlns:xlink", "http://www.w3.org/1999/xlink")
    svg.set("viewBox", f"0 0 {page.width} {page.height}")

    def add(tag: str, **attributes: object) -> ElementTree.Element:
        return ElementTree.SubElement(svg, tag, {k: str(v) for k, v in attributes.items()})

    add("style").text = "".join(_embedded_fonts(page.texts))
    add("rect", width=page.width, height=page.height, fill="white")
    line = _BORDER_POINTS / page.points_per_pixel
    border = f"fill:none;stroke:rgb{(_BORDER_GREY,) * 3};stroke-width:{line:.2f}"
    for (top, left), (png, size, _) in page.panels:
        place = {"x": left, "y": top, "width": size[0], "height": size[1]}
        image = add("image", style="image-rendering:crisp-edges;image-rendering:pixelated", **place)
        image.set("xlink:href", f"data:image/png;base64,{base64.b64encode(png).decode()}")
        add("rect", style=border, **place)
    for words, font, top, middle in page.texts:
        families = dict.fromkeys(f"'{_family(file)}'" for _, file in font.pieces(words))
        weight = "bold" if font.bold and not font.file else "normal"
        style = (
            f"font-family:{','.join([*families, 'sans-serif'])};font-size:{font.size}px;"
            f"font-weight:{weight};text-anchor:middle;white-space:pre"
        )
        add("text", x=middle, y=top + font.size, style=style).text = words
    return bytes(ElementTree.tostring(svg, "utf-8", xml_declaration=True))


def _family(file: Path) -> str:
    """The name by which a viewer finds the font, without the signs that would end it in CSS."""
    name = face(file, 20).getname()[0] or file.stem
    return "".join(letter for letter in name if letter.isalnum() or letter in " -_.")


def _embedded_fonts(texts: list[Text]) -> Iterator[str]:
    """CSS that holds the letters used from each unusual font, which the reader may not have."""
    letters: dict[Path, str] = {}
    for text in texts:
        for piece, file in text.font.pieces(text.words):
            if file != usual_file(bold=text.font.bold):
                letters[file] = letters.get(file, "") + piece
    for file, used in letters.items():
        from fontTools import subset

        font = subset.load_font(file, subset.Options(font_number=0))
        cutter = subset.Subsetter()
        cutter.options.drop_tables += ["FFTM", "meta"]  # It would warn that it cannot cut these.
        cutter.populate(text=used)
        cutter.subset(font)
        font.save(packed := io.BytesIO())
        source = f"url(data:font/otf;base64,{base64.b64encode(packed.getvalue()).decode()})"
        yield f"@font-face{{font-family:'{_family(file)}';src:{source}}}"


WRITERS = {".png": _as_png, ".pdf": _as_pdf, ".svg": _as_svg}
