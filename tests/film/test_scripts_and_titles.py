"""Titles, labels, line-ups and scripts."""

import re
import shutil
from pathlib import Path

import numpy as np
import oracle
import pytest
from matplotlib import font_manager
from numerals import number_in, runs
from outside import ROOT
from pictures import box_of, cells_in, decode, decode_animation, is_blue, is_dark
from PIL import Image

from conway import Board, Box, ConwayError, Film, Lineup, Movie, Title, load

SMALL = {"fps": 10, "resolution": "320x180"}
LABEL = (190, 24, 60)


def is_label(frame):
    return np.abs(frame.astype(int) - LABEL).max(axis=2) < 40


@pytest.mark.parametrize("resolution", [(320, 180), (1080, 1920)])
def test_text_wraps_and_keeps_a_safe_margin(resolution):
    words = "A long title that cannot possibly stand on one line of any frame, however wide"
    options = {"resolution": resolution, "theme": "paper", "seconds": 0.1}
    labels = {words: (0, 0), "corner": (9, 9)}
    shot = Movie(Board.empty(10, 10), title=words, caption=words, labels=labels, **options)
    for (frame,) in Title(words, caption=words, **options), shot:
        top, left, bottom, right = box_of(is_dark(frame) & ~is_label(frame)) / np.tile(
            resolution[::-1], 2
        )
        assert min(top, left, 1 - bottom, 1 - right) > 0.035
        assert len(runs(is_dark(frame).any(axis=1))) > 2


def test_a_title_scales_with_the_frame_and_is_only_drawn():
    small, large = (next(iter(Title("2048", resolution=size))) for size in ("720p", "4k"))
    assert number_in(is_dark(small)) == 2048
    assert is_dark(large).sum() == pytest.approx(9 * is_dark(small).sum(), rel=0.1)
    field, value = (next(iter(Movie(load("block"), title=t))) for t in ("{generation}", "0"))
    assert is_dark(field).sum() > is_dark(value).sum() + 500


def test_another_font():
    serif = font_manager.findfont("DejaVu Serif")
    plain, other = (is_dark(next(iter(Title("IIII", font=font)))) for font in (None, serif))
    row = sum(box_of(other)[::2]) // 2
    assert other[box_of(other)[0]].sum() > 2 * other[row].sum()  # Serifs.
    assert plain[box_of(plain)[0] + 1].sum() == plain[row].sum()
    with pytest.raises(ConwayError, match="not a TrueType"):
        Title("x", font=__file__)


def test_labels_stay_on_their_cells_and_cover_neither_them_nor_each_other():
    board = load("block").place(load("block"), at=(0, 4))
    labels = {"first": Box(0, 0, 2, 2), "second": Box(0, 4, 2, 2)}
    options = {"camera": "-9,-12,20,30..-4,-20,20,30", "speed": 0, "seconds": 1, "theme": "paper"}
    plain = Movie(board, **options)
    for bare, frame in zip(plain, Movie(board, labels=labels, **options), strict=True):
        cells, marks = bare.max(axis=2) < 128, is_label(frame)
        assert np.array_equal(frame[cells], bare[cells])
        top, left, bottom, right = box_of(cells)
        assert marks[(top + bottom) // 2, left - 12 : left].any()
        assert marks[top - 12 : top, right - 20].any()
    alone = [Movie(board, labels={text: box}, **options) for text, box in labels.items()]
    areas = [is_label(list(movie)[-1]).sum() for movie in alone]
    assert marks.sum() == pytest.approx(sum(areas), rel=0.05)


def test_a_label_fades_when_its_cells_leave_the_view():
    options = {"camera": "-9,-9,20,30..-9,40,20,30", "speed": 0, "seconds": 2, "fps": 30}
    frames = Movie(load("block"), labels={"block": (0, 0)}, theme="paper", **options)
    redness = np.array([(frame[..., 0].astype(int) - frame[..., 1]).max() for frame in frames])
    assert (redness[0], redness[-1]) == (LABEL[0] - LABEL[1], 0)
    assert np.diff(redness).min() > -40


def test_each_pattern_of_a_lineup_runs_alone_under_its_name():
    look = {"theme": "dark", "alive": "red", "dead": "blue", "grid": False, "iterations": 3}
    frames = list(Lineup(Movie(load("blinker")), Movie(load("toad"), title="42"), **look))
    panels = runs((frames[0] == (0, 0, 255)).all(axis=2).any(axis=0))
    for panel, name in zip(panels, ("blinker", "toad"), strict=True):
        for frame, cells in zip(frames, oracle.run(oracle.cells_of(load(name)), 3), strict=True):
            red = (frame[:, panel] == (255, 0, 0)).all(axis=2)
            top, left, *_ = box_of(red)
            side = round(np.sqrt(red.sum() / len(cells)))
            assert cells_in(red[top:, left:], side) == oracle.at_origin(cells)
    names = frames[0].min(axis=2) > 140
    assert (len(runs(names[:, panels[0]].any(axis=0))), number_in(names[:, panels[1]])) == (7, 42)


def test_a_films_options_are_defaults_and_a_fade_takes_no_time():
    parts = [Title("", seconds=1), Movie(Board.empty(9, 16), seconds=1, theme="paper")]
    frames = list(Film(*parts, theme="dark", fade=0.4, **SMALL))
    assert {frame.shape for frame in frames} == {(180, 320, 3)}
    expected = [13] * 10 + [13 + 242 * n / 5 for n in range(1, 5)] + [255] * 6
    assert [frame[90, 160, 0] for frame in frames] == pytest.approx(expected, abs=1)


@pytest.mark.parametrize("suffix", [".gif", ".apng"])
def test_fades_and_mixed_themes_are_exact_in_an_animation(suffix):
    soup = Board.random(20, 30, seed=1)
    shots = [Movie(soup, seconds=0.6, theme=theme) for theme in ("dark", "matlab", "age", "dark")]
    for fade in 0, 0.3:
        film = Film(*shots, fade=fade, **SMALL)
        film.save(f"f{suffix}")
        assert np.array_equal(decode_animation(f"f{suffix}")[0], list(film))


SCRIPT = """
# A comment
--title "$(touch x) # {0}" --seconds 0.5
parts/dot.rle --alive #ff0000 --label "a@b@0,0" --speed 10 --seconds 1  # and another
--camera ..-20,-20,40,40 --speed ..40 --seconds 1
block blinker --lineup -n 5
"""


def test_a_script_gives_the_film_that_python_does(cli):
    Path("talk/parts").mkdir(parents=True)
    Path("talk/parts/dot.rle").write_text("3o!")
    Path("talk/talk.txt").write_text(SCRIPT, encoding="utf-16")
    flags = "--fps 10 --resolution 320x180 --theme dark --fade 0.2"
    assert "30 frames" in cli(f"film talk/talk.txt {flags} -o f.apng -o board.png").stdout
    shot = Movie(load("blinker"), alive="red", labels={"a@b": (0, 0)}, speed=10, seconds=1)
    film = Film(
        Title("$(touch x) # {0}", seconds=0.5),
        shot.then(camera=(None, Box(-20, -20, 40, 40)), speed="..40", seconds=1),
        Lineup(Movie(load("block")), Movie(load("blinker")), iterations=5),
        theme="dark",
        fade=0.2,
        **SMALL,
    )
    assert np.array_equal(decode("f.apng")[0], list(film))
    assert Image.open("board.png").width > 3 * 320
    assert not list(Path().rglob("x"))


@pytest.mark.parametrize(
    ("line", "status", "message"),
    [
        ("glidr", 1, "did you mean glider"),
        ("glider --sped 3", 2, "--speed"),
        ("glider --theme drak", 2, "did you mean dark"),
        ("glider --title 'open", 2, "quot"),
        ("glider -o other.mp4", 2, "whole film"),
        ("glider --fps 5", 2, "whole film"),
        ("--end 5", 2, "cannot end at 5"),
        ("--board 9", 2, "takes no --board"),
        ("--title x --counts", 2, "takes no --counts"),
        ("glider --label here", 2, "TEXT@ROW,COL"),
        ("-", 2, "standard input"),
    ],
)
def test_a_mistake_on_the_last_line_stops_everything_at_once(cli, line, status, message):
    Path("s.txt").write_text(f"--random --board 2000 --start 1e15 --seconds 3000\n\n{line}\n")
    error = cli("film s.txt -q -o f.mp4", status=status, timeout=60).stderr
    assert error.startswith("error: s.txt, line 3: ")
    assert message in error
    assert [file.name for file in Path().iterdir()] == ["s.txt"]


def test_the_lecture_lasts_about_a_minute(cli):
    shutil.copy(ROOT / "scripts" / "lecture.txt", ".")
    cli("film lecture.txt --resolution 480x270 --fps 5 --theme dark --fade 0.5 -o f.mp4")
    assert 55 * 5 < len(decode("f.mp4")[0]) < 65 * 5


def test_a_tag_keeps_off_cells_that_come_alive_later():
    options = {"theme": "paper", "iterations": 30, "camera": (-6, -25, 48, 60)}
    tagged = Movie(load("gun"), labels={"queen bee": (13, 5)}, **options)
    plates = is_label(next(iter(tagged)))
    plates &= np.roll(plates, 5, 0) & np.roll(plates, 5, 1) & np.roll(plates, (5, 5), (0, 1))
    assert plates.any()
    assert not any((is_dark(frame) & plates).any() for frame in Movie(load("gun"), **options))


def test_room_for_a_later_caption_shows_the_world_until_then():
    movie = Movie(load("block"), theme="dark", seconds=0.1, grid=False, **SMALL)
    before, after = movie.then(caption="now", seconds=0.1)
    assert before[2, 2].tolist() == [13, 17, 23] != after[2, 2].tolist()
    assert np.array_equal(before[60:], after[60:])


def test_a_graph_goes_on_across_shots():
    options = {"graph": True, "camera": (0, 0, 40, 40), "resolution": "400x400"}
    parts = Movie(load("gun"), seconds=1, **options).then(seconds=1)
    assert np.array_equal(list(parts), list(Movie(load("gun"), seconds=2, **options)))


@pytest.mark.parametrize(
    ("make", "noted"),
    [
        (lambda: Movie(load("block"), labels={"x": (900, 9)}, iterations=1), "never in view"),
        (lambda: Movie([np.eye(3), np.eye(3)], seconds=1), "run out at generation 1"),
        (lambda: Movie(load("gun"), speed=900, fps=30, seconds=0.5), "look frozen"),
        (lambda: Movie(np.zeros((40, 50, 9))), "time_axis=-1"),
        (lambda: Film(Title("a", fps=1), Title("b", fps=2)), "one fps throughout"),
    ],
)
def test_what_is_not_shown_as_asked_gets_a_note(caplog, make, noted):
    list(make())
    assert noted in caplog.text


def test_auto_labels_are_the_names_of_the_objects_in_view():
    board = load("block").place(load("beehive"), at=(0, 30)).place(load("rPentomino"), at=(15, 15))
    options = {"camera": (-10, -10, 36, 64), "iterations": 1, "theme": "paper"}
    by_hand = {"block": Box(0, 0, 2, 2), "beehive": load("beehive").extent._replace(left=30)}
    (named,), (expected,) = (Movie(board, labels=each, **options) for each in ("auto", by_hand))
    assert np.array_equal(named, expected)
    assert is_label(named).any()


def test_the_printed_seed_repeats_a_whole_lineup(cli):
    lineup = "movie block blinker --lineup --random --board 12 -n 2"
    seed = re.search(r"seed (\d+)", cli(f"{lineup} -o a.apng").stdout)[1]
    cli(f"{lineup} --seed {seed} -o b.apng")
    assert Path("a.apng").read_bytes() == Path("b.apng").read_bytes()


def test_an_object_that_was_hidden_for_a_moment_keeps_its_one_label():
    block = np.zeros((12, 12), int)
    block[5:7, 5:7] = 1
    sparked = block.copy()
    sparked[4, 4] = 1
    boards = [block] * 3 + [sparked] + [block] * 3
    frames = list(Movie(boards, labels="auto", theme="paper", cell=30))
    assert np.array_equal(frames[4], frames[2])


def test_a_panel_is_named_by_its_variable_or_its_typed_cells():
    Path("both.json").write_text('{"A": [[1, 1, 1]], "B": [[1, 1], [1, 1]]}')
    sources = "both.json#A", "x = 3, y = 1, rule = B3/S23\n3o!", "2.A$3A!"
    named = zip(sources, ["both#A", "3o!", "2.A$3A!"], strict=True)
    plain = Lineup(*(Movie(load(source)) for source in sources), iterations=1)
    titled = Lineup(*(Movie(load(source), title=name) for source, name in named), iterations=1)
    assert np.array_equal(list(plain), list(titled))


def test_a_films_length_in_boards_reaches_a_shot_that_goes_on():
    shots = Movie(load("glider")).then(theme="dark")
    assert len(list(Film(shots, iterations=3, resolution=(160, 120)))) == 6


@pytest.mark.parametrize(
    ("own", "default"),
    [
        ({"iterations": 4}, {"loop": True}),
        ({"iterations": 4, "cell": 8}, {"zoom": 40}),
        ({"loop": True}, {"zoom": "40..20"}),
        ({"iterations": 4, "zoom": "40..20"}, {"loop": True}),
    ],
)
def test_a_default_that_clashes_with_a_shot_is_left_out(own, default):
    shot = Movie(load("glider"), **own)
    films = (Film(shot, resolution=(320, 240), **options) for options in (default, {}))
    assert np.array_equal(*map(list, films))


def test_a_lineup_gives_a_rule_to_each_panel_and_one_scale_to_all(cli):
    Path("r.rle").write_text("2b3o$bo2bo$o3bo$o2bo$3o!")
    look = "--theme paper --alive red --resolution 640x360 --step 36 -n 2"
    cli(f"movie r.rle --lineup --rule Life --rule HighLife {look} -o f.apng")
    first, last = ((frame == (255, 0, 0)).all(axis=2) for frame in decode("f.apng")[0])
    start = oracle.cells_of(load("r.rle"))
    area = first[:, :320].sum() / len(start)
    assert first[:, 320:].sum() == len(start) * area
    expected = [len(oracle.run(start, 37, rule=rule)[-1]) for rule in ("B3/S23", "B36/S23")]
    assert [half.sum() / area for half in np.hsplit(last, 2)] == expected
    assert (
        "one for each"
        in cli("movie gun glider block --lineup --rule 2x2 --rule Life -o f.gif", status=2).stderr
    )


def test_a_run_that_explodes_is_refused_before_it_is_filmed():
    seeds = Board.random(100, 100, seed=1, rule="Seeds", edges="open")
    with pytest.raises(ConwayError, match="growing too wildly"):
        Movie(seeds, end=10**6, seconds=2).save("f.mp4")


def test_a_panel_that_has_ended_keeps_its_last_frame():
    def lineup(iterations):
        first = Movie(load("blinker"), iterations=iterations)
        return list(Lineup(first, Movie(load("block"), iterations=4), theme="paper", **SMALL))

    upright = lineup(4)[1]
    assert np.array_equal(lineup(2)[1:], [upright] * 3)


def test_the_panels_of_a_lineup_stand_in_reading_order():
    colours = "#ff0000", "#00ff00", "#0000ff", "#ff00ff"
    movies = (Movie(Board.empty(4, 4), dead=colour) for colour in colours)
    (frame,) = Lineup(*movies, theme="paper", iterations=1, resolution="200x200")
    quarters = [frame[row, col].tobytes().hex() for row in (60, 150) for col in (50, 150)]
    assert quarters == [colour[1:] for colour in colours]


def test_a_subtitle_stands_under_its_title():
    (frame,) = Title("17", caption="42", theme="paper", seconds=0.1, fps=10)
    lines = [frame[rows] for rows in runs(is_dark(frame).any(axis=1))]
    assert [(number_in(is_dark(line)), is_label(line).any()) for line in lines] == [
        (17, False),
        (42, True),
    ]


def test_a_shot_that_goes_on_in_another_theme_is_drawn_as_that_theme_draws_it():
    options = {"camera": (0, 0, 9, 12), "resolution": "120x90", "grid": False, "legend": ""}
    first = Movie(load("glider"), theme="dark", iterations=9, **options)
    *_, last = first.then(theme="trails", iterations=2)
    *_, expected = Movie(load("glider"), theme="trails", iterations=11, **options)
    assert np.array_equal(last, expected)


def test_a_label_that_a_later_shot_adds_fades_in():
    first = Movie(load("block"), camera=(-9, -15, 18, 32), theme="paper", seconds=0.1, **SMALL)
    frames = first.then(labels={"block": (0, 0)}, seconds=0.4)
    redness = [(frame[..., 0].astype(int) - frame[..., 1]).max() for frame in frames]
    full = LABEL[0] - LABEL[1]
    assert redness == pytest.approx([0, full / 3, full * 2 / 3, full, full], abs=12)


def test_a_label_frames_its_cells_when_axes_and_a_heading_push_the_picture_aside():
    options = {"camera": (-9, -15, 20, 32), "iterations": 1, "resolution": "640x360"}
    (frame,) = Movie(load("block"), title="Up", labels={"x": Box(0, 0, 2, 2)}, **options)
    (top, left, bottom, right), marks = box_of(is_blue(frame)), is_label(frame)
    row, col = (top + bottom) // 2, (left + right) // 2
    for outwards in (
        marks[top::-1, col],
        marks[bottom:, col],
        marks[row, left::-1],
        marks[row, right:],
    ):
        assert outwards[:8].any()


def test_a_shots_own_colours_win_over_the_films_and_the_others_are_kept():
    shot = Movie([[[1, 2]]], colors={1: "blue"}, theme="paper")
    (frame,) = Film(shot, colors={1: "lime", 2: "red"}, **SMALL)
    assert frame[90, [80, 240]].tolist() == [[0, 0, 255], [255, 0, 0]]


def test_a_note_that_is_true_of_every_shot_is_given_once_for_each_film(caplog):
    shot = Movie(load("glider"), counts=True, camera=(0, 0, 60, 60), iterations=2)
    for count in 1, 2:
        list(Film(shot, shot, shot, **SMALL))
        assert caplog.text.count("no room for --counts") == count
