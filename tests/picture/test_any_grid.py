"""Grids that are not Life: own colours, keys, amounts, rows and captions."""

import runpy
from pathlib import Path

import matplotlib
import numpy as np
import pytest
import scipy.io
from memory import peaks
from numerals import number_in, numbers_in, runs
from outside import ROOT
from pictures import box_of, decode, filmed, is_dark

from conway import Board, ConwayError, Film, Lineup, Movie, load
from conway.matlab import VideoWriter

RED, GREEN, BLUE, WHITE = (255, 0, 0), (0, 128, 0), (0, 0, 255), (255, 255, 255)
BARE = {"theme": "paper", "cell": 1}
RANDOM = np.random.default_rng(1)
FOREST = list(RANDOM.integers(3, size=(5, 6, 8)))
HEAT = list(RANDOM.random((5, 6, 8)) * np.arange(1, 6)[:, None, None] * 20)


def through(cmap, values, low, high):
    return matplotlib.colormaps[cmap]((np.array(values) - low) / (high - low))[..., :3] * 255


@pytest.mark.parametrize("values", [(0, 1, 2), (-1, 1, 0), (1000, -7, 300)])
@pytest.mark.parametrize("source", [list, iter, lambda run: np.array(run, float)])
def test_each_value_has_its_colour(values, source):
    run = source([np.take(values, each) for each in FOREST])
    frames = filmed(run, colors=dict(zip(values, ("w", "green", "red"), strict=True)), **BARE)
    assert np.array_equal(frames, np.take([WHITE, GREEN, RED], FOREST, axis=0))


def test_a_value_that_is_not_named_keeps_the_themes_colour():
    (usual,) = Movie([[[0, 1, 2, 3]]], **BARE)
    (frame,) = Movie([[[0, 1, 2, 3, -1]]], colors={1: "red"}, **BARE)
    assert np.array_equal(frame[0, [0, 2, 3]], usual[0, [0, 2, 3]])
    assert len({tuple(colour) for colour in frame[0].tolist()}) == 5


def test_the_states_of_a_rule_take_colours_too():
    board = Board([[0, 1, 2]], rule="Brian's Brain")
    (frame,) = Movie(board, iterations=1, colors={2: "red", 0: "blue"}, **BARE)
    assert frame.tolist() == [[[*BLUE], [0, 0, 0], [*RED]]]


def test_a_value_that_comes_late_in_a_generator():
    run = ([[k // 20 * -5, 1]] for k in range(30))
    frames = list(Movie(run, colors={1: "red"}, **BARE))
    assert {tuple(frame[0, 1].tolist()) for frame in frames} == {RED}
    assert tuple(frames[19][0, 0]) == WHITE != tuple(frames[20][0, 0]) != RED


def test_the_key_names_values_and_the_graph_has_a_curve_for_each():
    run = [
        np.repeat([[1, 2, 0]], [20 - k, k % 11 * 2 * (k < 11), 30], axis=1)[:, :30]
        for k in range(21)
    ]
    look = {"colors": {1: "blue", 2: "red"}, "legend": {1: "17", 2: "42"}, "graph": True}
    *_, frame = Movie(run, theme="paper", resolution="720p", **look)
    blue, red = ((frame == colour).all(axis=2) for colour in (BLUE, RED))
    key = runs(red.any(axis=1))[0]
    (first,), (second,) = (runs(square[key].any(axis=0)) for square in (blue, red))
    names = is_dark(frame[key.start - 5 : key.stop + 5])
    assert number_in(names[:, first.stop : second.start]) == 17
    assert number_in(names[:, second.stop :]) == 42
    # Blue falls all the way from the top. Red reaches the same height at the middle.
    (top, left, _, right), reds = box_of(blue[key.stop :]), red[key.stop :]
    assert blue[key.stop + top, : left + 30].any()
    assert box_of(reds)[0] == pytest.approx(top, abs=2)
    assert reds[box_of(reds)[0]].argmax() == pytest.approx((left + right) / 2, abs=15)


def test_fractions_get_viridis_between_the_runs_least_and_greatest():
    expected = through("viridis", HEAT, np.min(HEAT), np.max(HEAT))
    assert np.abs(filmed(HEAT, **BARE) - expected).max() < 5


def test_a_colour_map_with_limits_and_nan():
    (frame,) = Movie([[[-5, 25, 50, 500, np.nan]]], cmap="hot", clim=(0, 100), theme="dark", cell=1)
    assert np.abs(frame[0, :4] - through("hot", [0, 25, 50, 100], 0, 100)).max() < 5
    assert frame[0, 4].tolist() == [32, 38, 48]


def test_heat_that_begins_with_whole_numbers_is_drawn_as_amounts():
    run = [[[0, 100]], [[25, 100]], [[31.25, 100]]]
    for given in run, iter(run):
        assert np.abs(filmed(given, **BARE) - through("viridis", run, 0, 100)).max() < 5


def test_the_colour_bar_runs_from_the_lowest_amount_up_to_the_highest():
    (frame,) = Movie(HEAT[:1], cmap="cool", clim=(0, 80), caption="")
    is_coloured = np.ptp(frame, axis=2) > 60
    _, bar = runs(is_coloured.any(axis=0))
    (rows,) = runs(is_coloured[:, bar.start])
    expected = through("cool", np.linspace(80, 0, rows.stop - rows.start), 0, 80)
    assert np.abs(frame[rows, bar.start] - expected).max() < 4
    assert numbers_in(is_dark(frame)[:, bar.stop + 7 :]) == [80, 60, 40, 20, 0]


def test_the_graph_of_amounts_is_their_mean():
    run = [[[k, k + 0.5, k - 0.5, np.nan]] * 4 for k in (10, 70, 30)]
    *_, frame = Movie(run, graph=True, theme="paper", resolution="720p")
    assert numbers_in(is_dark(frame[-144:, :42])) == [70, 10]


def test_a_large_field_keeps_its_colours_from_afar():
    field = np.tile(np.linspace(0, 1, 1000), (500, 1))
    (frame,) = Movie([field], cmap="gray", theme="paper", resolution=(100, 50))
    assert frame[25, :, 0] == pytest.approx(np.linspace(1, 254, 100), abs=2)


def test_rows_make_a_space_time_diagram():
    rows = RANDOM.integers(2, size=(5, 9))
    frames = [is_dark(frame) for frame in filmed(list(rows), **BARE)]
    assert np.array_equal(frames, [rows * (np.arange(5) <= k)[:, None] for k in range(5)])


def test_a_caption_from_a_function():
    look = {"theme": "paper", "alive": "#ff8080", "cell": 90, "start": 1, "step": 2}
    for source in list, iter:
        frames = Movie(source([np.eye(3) for _ in range(6)]), caption=lambda k: str(k**3), **look)
        assert [number_in(is_dark(frame)) for frame in frames] == [1, 27, 125]


@pytest.mark.parametrize(
    ("run", "look"),
    [
        (HEAT * 4, {"cmap": "hot", "clim": (0, 100), "caption": str}),
        (FOREST * 4, {"colors": {2: "red"}, "legend": {2: "fire"}, "graph": True}),
        (list(FOREST[0]), {"theme": "dark"}),
    ],
)
def test_a_video_writer_draws_any_grid_as_movie_does(run, look):
    with VideoWriter("f.apng", cell=8, **look) as video:
        for each in run:
            video.writeVideo(each)
    assert np.array_equal(decode("f.apng")[0], list(Movie(run, cell=8, **look)))


def test_any_grid_in_a_lineup_and_under_a_moving_camera():
    flat = np.full((4, 9, 9), 0.5)
    warm = Movie(flat, cmap="autumn", clim=(0.5, 1), camera="0,0,9,9..2,2,3,3")
    lineup = Lineup(warm, Movie([-np.ones((9, 9))], colors={-1: "blue"}), theme="paper")
    for frame in Film(lineup, resolution="320x180"):
        assert (tuple(frame[90, 80]), tuple(frame[90, 240])) == (RED, BLUE)


def test_a_run_in_a_file(cli):
    scipy.io.savemat("run.mat", {"H": np.dstack(FOREST), "A": np.eye(3), "n": 5})
    np.save("run.npy", FOREST)
    for name in "run.mat", "run.npy":
        cli(f"movie {name} --color 1=green --color 2=red --theme paper --cell 1 -o f.apng")
        assert np.array_equal(decode("f.apng")[0], np.take([WHITE, GREEN, RED], FOREST, axis=0))
    assert "takes no --rule" in cli("movie run.npy --rule Life -o f.gif", status=2).stderr
    with pytest.raises(ConwayError, match="conway movie"):
        load("run.npy")


@pytest.mark.parametrize(
    ("run", "look", "message"),
    [
        (HEAT, {"cmap": "virdis"}, "such as viridis.*did you mean viridis"),
        (HEAT, {"clim": (3, 3)}, "LOW less than HIGH"),
        (HEAT, {"colors": {1: "red"}}, "these arrays hold amounts"),
        (FOREST, {"colors": {1: "red"}, "cmap": "hot"}, "take no --color"),
        (FOREST, {"colors": {1.5: "red"}}, "whole number"),
        (FOREST, {"legend": "tree"}, "VALUE=NAME"),
        (FOREST, {"caption": lambda k: k}, "caption of generation 0 must be text"),
        ([[0, 1], [0, 1, 1]], {}, "generation 1: it is 3 cells, but the first is 2"),
        (load("glider"), {"colors": {2: "red"}}, "has no state 2"),
    ],
)
def test_what_cannot_be_drawn_is_said(run, look, message):
    with pytest.raises(ConwayError, match=message):
        list(Movie(run, **look, **BARE))


def test_one_array_many_times_is_refused():
    with pytest.raises(ConwayError, match="copy"):
        Movie([np.eye(3)] * 3)


@pytest.mark.parametrize("theme", ["trails", "age", "changes", "history"])
def test_spins_look_like_cells_in_a_theme(theme):
    cells = np.random.default_rng(0).integers(0, 2, (4, 6, 8))
    spins, plain = (list(Movie(each, theme=theme, cell=4)) for each in (2 * cells - 1, cells))
    assert np.array_equal(spins, plain)


def test_a_generator_of_amounts_is_filmed_in_flat_memory():
    def film(count):
        return Movie((RANDOM.random((99, 99)) for _ in range(count)), **BARE)

    long, short = peaks(film, 300, 80)
    assert long < 1.2 * short


def test_the_last_of_own_arrays_is_not_said_to_survive():
    block = np.pad(np.ones((2, 2)), 1)
    first, last = Movie([block, block.copy()], theme="changes", cell=1)
    assert (np.ptp(first[1, 1]), np.ptp(last[1, 1]), last[1, 1, 0]) == (112, 0, 140)


def test_a_zero_on_a_live_cell_is_as_clear_as_other_digits():
    (frame,) = Movie(Board([[1, 0, 0]]), iterations=1, theme="paper", counts=True, cell=40)
    assert frame[:, :40].max() == 255
    assert frame[:, 80:].min() > 180


@pytest.mark.parametrize("name", ["forest_fire", "epidemic", "heat_flow"])
def test_the_example_scripts_show_their_last_array(name):
    last = runpy.run_path(ROOT / "scripts" / f"{name}.py")["run"][-1]
    frame = decode(f"{name}.mp4")[0][-1]
    colours = {
        "forest_fire": [WHITE, (34, 139, 34), RED],
        "epidemic": [(135, 206, 250), (220, 20, 60), (105, 105, 105)],
    }
    if name == "heat_flow":
        expected = through("hot", last, 0, 100)
    else:
        expected = np.take(colours[name], last, axis=0)
    rows, cols = (runs(lines)[0] for lines in picture_lines(frame))
    side = (cols.stop - cols.start) // 110
    drawn = frame[rows, cols][side // 2 + 1 :: side, side // 2 + 1 :: side][:50, :110]
    assert np.abs(drawn - expected).mean() < 8


def picture_lines(frame):
    """The rows and the columns that are mostly not the grey of the surround."""
    differs = np.abs(frame.astype(int) - 240).max(axis=2) > 8
    return differs.mean(axis=1) > 0.72, differs.mean(axis=0) > 0.35


def test_the_graph_of_lopsided_amounts_runs_from_their_lowest_mean_to_their_highest():
    run = [[[k - 0.5, k - 0.5, k - 9, k + 10]] * 4 for k in (70, 40)]
    _, frame = Movie(run, graph=True, theme="paper", alive="red", resolution="720p")
    names = is_dark(frame[-144:, :42])
    assert numbers_in(names) == [70, 40]
    top, _, bottom, _ = box_of((frame[-144:] == RED).all(axis=2))
    levels = [(rows.start + rows.stop) / 2 for rows in runs(names.any(axis=1))]
    assert [top, bottom] == pytest.approx(levels, abs=6)


def test_each_curve_counts_just_its_own_value_and_0_is_one_of_them():
    run = [np.repeat([[0, 1, 2]], (40, 10, 20), axis=1) for _ in range(2)]
    look = {"colors": {0: "blue", 1: "red", 2: "green"}, "legend": {0: "a", 1: "b", 2: "c"}}
    _, frame = Movie(run, graph=True, theme="paper", resolution="720p", **look)
    graph = frame[runs((frame == BLUE).all(axis=2).any(axis=1))[-1].start - 12 :]
    blue, red, green = (box_of((graph == c).all(axis=2))[0] for c in (BLUE, RED, GREEN))
    assert numbers_in(is_dark(graph[:, :42])) == [40, 0]
    assert (green - blue) / (red - blue) == pytest.approx((40 - 20) / (40 - 10), abs=0.03)


def test_alive_wins_over_the_colour_that_a_rule_gives_to_state_1():
    table = "@RULE Ant\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n"
    Path("Ant.rule").write_text(table + "1,0,0,0,0,1\n@COLORS\n1 0 128 0\n2 0 0 255\n")
    (frame,) = Movie(Board([[0, 1, 2]], rule="Ant.rule"), iterations=1, alive="red", **BARE)
    assert np.array_equal(frame, [[WHITE, RED, BLUE]])


def test_a_colour_map_runs_from_the_first_state_of_a_rule_to_its_last():
    (frame,) = Movie(Board([[0, 1, 2]], rule="Brian's Brain"), iterations=1, cmap="cool", **BARE)
    assert np.abs(frame - through("cool", [0, 1, 2], 0, 2)).max() < 5


def test_the_numbers_on_a_colour_bar_that_does_not_begin_at_0_stand_by_their_colours():
    (frame,) = Movie(HEAT[:1], cmap="cool", clim=(20, 60), caption="")
    _, bar = runs((np.ptp(frame, axis=2) > 60).any(axis=0))
    assert numbers_in(is_dark(frame)[:, bar.stop + 7 :]) == [60, 50, 40, 30, 20]
    ticks = np.flatnonzero(is_dark(frame)[:, bar.stop + 2])
    assert np.abs(frame[ticks, bar.start] - through("cool", [60, 50, 40, 30, 20], 20, 60)).max() < 4


def test_a_key_of_several_rows_shows_every_colour_in_reading_order():
    colours = {n: f"#{40 * n:02x}00ff" for n in range(1, 7)}
    names = dict.fromkeys(colours, "a rather long name")
    (frame,) = Movie([[[0]]], colors=colours, legend=names, theme="paper", resolution="320x240")
    squares = [box_of((frame == (40 * n, 0, 255)).all(axis=2)).tolist() for n in colours]
    assert squares == sorted(squares)
    assert squares[0][2] <= squares[-1][0]


def test_a_camera_on_part_of_a_large_field_shows_that_part_from_afar():
    field = np.add.outer(np.arange(200), np.arange(400)) + 0.5
    look = {"cmap": "gray", "clim": (0, 600), "theme": "paper", "resolution": (40, 20)}
    (frame,) = Movie([field], camera=(-20, 150, 100, 200), **look)
    assert np.abs(frame[4:] - through("gray", field[2:80:5, 152:350:5], 0, 600)).max() < 3
