"""Contact sheets for a report."""

import base64
import io
import tracemalloc
from pathlib import Path
from xml.etree import ElementTree

import matplotlib
import numpy as np
import oracle
import pytest
from numerals import runs
from pictures import cells_in, is_dark
from PIL import Image

from conway import Board, ConwayError, Movie, load

SOUP = Board.random(13, 17, seed=1)
RUN = oracle.run(oracle.cells_of(SOUP), 11, size=(13, 17))
LOOK = {"iterations": 11, "theme": "paper", "cell": 8}


@pytest.mark.parametrize(("panels", "shape"), [("2x3", (2, 3)), ((6, 1), (6, 1)), (4, (2, 2))])
def test_panels(panels, shape):
    Movie(SOUP, alive="red", dead="lime", **LOOK).save("f.png", panels=panels)
    is_panel = np.ptp(np.asarray(Image.open("f.png")), axis=2) > 0
    assert tuple(len(runs(is_panel.any(axis=axis))) for axis in (1, 0)) == shape


def test_a_sheet_of_one_frame_is_the_plain_frame(cli):
    movie = Movie(SOUP, start=5, title="Soup", resolution="1080p")
    movie.save("a.png", panels=1)
    cli("movie --random --seed 1 --board 13x17 --start 5 -n 1 --theme paper --cell 3 -o b.png")
    assert np.array_equal(Image.open("a.png"), next(iter(movie)))
    assert cells_in(is_dark(np.asarray(Image.open("b.png"))), 3) == RUN[5]


def test_a_title_stands_once():
    Movie(SOUP, title="Soup", alive="#ff8080", caption="", **LOOK).save("a.png", panels="1x3")
    ink = np.asarray(Image.open("a.png")).max(axis=2) < 100
    title, _labels = runs(ink.any(axis=1), gap=9)
    assert len(runs(ink[title].any(axis=0))) == len("Soup")


def test_an_svg_has_real_text_and_exact_cells():
    words = {"title": "<$x$ & y>", "caption": "t={generation}"}
    Movie(SOUP, **words, **LOOK).save("f.svg", "f.pdf", panels=3)
    nodes = list(ElementTree.parse("f.svg").iter())
    texts = [node.text for node in nodes if node.tag.endswith("text")]
    assert texts == ["<$x$ & y>", "t=0", "t=5", "t=10"]
    images = [node for node in nodes if node.tag.endswith("image")]
    for node, cells in zip(images, RUN[::5], strict=True):
        data = node.get("{http://www.w3.org/1999/xlink}href").partition(",")[2]
        pixels = np.asarray(Image.open(io.BytesIO(base64.b64decode(data))).convert("RGB"))
        assert set(np.unique(pixels)) == {0, 255}
        assert oracle.at_origin(cells_in(is_dark(pixels[-104:]), 8)) == oracle.at_origin(cells)
        assert "pixelated" in node.get("style")
    pdf = Path("f.pdf").read_bytes()
    assert (pdf.count(b"/Subtype /Image"), b"/FontFile2" in pdf) == (3, True)


@pytest.mark.parametrize(
    ("name", "panels", "message"),
    [("f.mp4", 4, "for a contact sheet"), ("f.png", 0, "at least 1"), ("f.png", "2by3", "ROWSx")],
)
def test_panels_that_make_no_sense(name, panels, message):
    with pytest.raises(ConwayError, match=message):
        Movie(SOUP).save(name, panels=panels)


def pictures_in(svg):
    images = (node for node in ElementTree.parse(svg).iter() if node.tag.endswith("image"))
    links = (node.get("{http://www.w3.org/1999/xlink}href") for node in images)
    return [base64.b64decode(link.partition(",")[2]) for link in links]


@pytest.mark.parametrize(("name", "phases"), [("pulsar", 3), ("blinker", 2), ("fontanna", 12)])
def test_a_sheet_shows_every_phase_that_it_has_room_for(name, phases):
    Movie(load(name), theme="paper", cell=2).save("f.svg")
    assert (len(pictures_in("f.svg")), len(set(pictures_in("f.svg")))) == (12, phases)


def test_the_users_matplotlibrc_changes_nothing(cli):
    command = "movie glider -n 3 --cell 4 --title 50%_$ -o f.svg"
    cli(command)
    usual = Path("f.svg").read_bytes()
    Path("matplotlibrc").write_text("image.origin: lower\ntext.usetex: True\n")
    cli(command)
    assert Path("f.svg").read_bytes() == usual
    cli("plot glider -n 3 -o plot.svg")


def test_an_svg_names_and_holds_its_font_and_has_no_control_characters():
    font = Path(matplotlib.get_data_path(), "fonts", "ttf", "STIXGeneral.ttf")
    Movie(SOUP, title="a\x01b", font=font, **LOOK).save("f.svg", "f.pdf")
    nodes = list(ElementTree.parse("f.svg").iter())
    title = next(node for node in nodes if node.tag.endswith("text"))
    assert (title.text, "font-family:'STIXGeneral'" in title.get("style")) == ("a b", True)
    assert "@font-face{font-family:'STIXGeneral'" in nodes[1].text
    assert b"STIXGeneral" in Path("f.pdf").read_bytes()


def test_the_panels_of_a_pdf_do_not_fill_the_memory():
    tracemalloc.start()
    Movie(SOUP, iterations=40, resolution="1080p").save("f.pdf", panels=40)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 40 * 1920 * 1080
