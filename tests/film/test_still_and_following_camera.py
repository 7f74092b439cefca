"""Camera and pace, on frames that went through a real, lossless file."""

import numpy as np
import oracle
import pytest
from oracle import GLIDER, at_origin, moved
from pictures import box_of, cells_in, cue_rows, filmed, inside_axes, is_blue, is_dark

from conway import Board, Box, ConwayError, Movie, load, parse
from conway._world.world import World

PAPER = {"theme": "paper", "cell": 4}


def test_fit_holds_one_view_of_the_whole_run():
    boards = [cells_in(is_dark(frame), 4) for frame in filmed(load("gun"), **PAPER)]
    offset = np.subtract(min(boards[0]), min(oracle.GUN)).tolist()
    assert boards == oracle.run(moved(oracle.GUN, *offset), 200)


def test_fit_lets_escaping_ships_leave():
    *_, last = Movie(load("rPentomino"), iterations=139, step=8, theme="paper")
    # All of the debris is in view, at 5 pixels to a cell or more, and none of the six gliders.
    assert is_dark(last).sum() / (116 - 6 * 5) in [cell**2 for cell in range(5, 20)]


def test_fit_keeps_a_lone_ship_visible_however_far_it_flies():
    frames = filmed(load("glider"), iterations=9, step=2000, theme="paper", resolution=(200, 200))
    assert all(is_dark(frame).any() for frame in frames)
    assert box_of(is_dark(frames[-1]))[0] > 180


def test_a_box_shows_exactly_that_box():
    frames = filmed(load("glider"), iterations=9, camera=Box(-1, 1, 5, 7), **PAPER)
    assert frames[0].shape == (20, 28, 3)
    assert cells_in(is_dark(frames[8]), 4) == {(3, 2), (4, 3)}


def test_a_view_is_centred_in_a_resolution():
    (frame,) = filmed(Board(np.ones((3, 5))), iterations=1, resolution="100x50", **PAPER)
    assert box_of(is_dark(frame)).tolist() == [19, 40, 31, 60]


def test_a_vast_world_is_drawn_by_density():
    far = parse(oracle.as_life106(GLIDER | moved(GLIDER, 10**9, 10**9)))
    (frame,) = filmed(far, iterations=1, theme="paper")
    assert is_dark(frame[:50, :50]).any()
    assert is_dark(frame[-50:, -50:]).any()
    halves = np.hstack([Board.random(400, 200, density=p, seed=1).to_array() for p in (0.2, 0.8)])
    (frame,) = filmed(Board(halves), iterations=1, theme="paper", resolution=(50, 50))
    assert frame[:, :25].mean() > frame[:, 25:].mean() + 40


@pytest.mark.parametrize(("name", "period"), [("glider", 4), ("motyl", 4), ("pentadecathlon", 15)])
def test_follow_holds_what_repeats_steady(name, period):
    frames = filmed(load(name), iterations=45, camera="follow", theme="paper", resolution="160x120")
    assert np.array_equal(frames[period:], frames[:-period])


def test_follow_does_not_move_for_an_oscillator():
    follow = filmed(load("fontanna"), iterations=20, camera="follow", resolution="320x240")
    axes = inside_axes(follow[0])
    assert len({frame[axes[0].stop :].tobytes() for frame in follow}) == 1


def test_follow_eases_and_keeps_the_pattern_in_view():
    # The two blocks mark the scale: the pixels between them shrink as the camera pulls back.
    board = load("gun").place(load("block"), at=(-8, 0)).place(load("block"), at=(-8, 20))
    frames = filmed(board, iterations=260, camera="follow", theme="paper", resolution="480x360")
    boxes = np.array([box_of(is_dark(frame)) for frame in frames])
    assert (boxes[:, :2] > 0).all()
    assert (boxes[:, 2:] < (360, 480)).all()
    rows = [is_dark(frame)[box[0]] for frame, box in zip(frames, boxes, strict=True)]
    spans = np.array([np.ptp(np.flatnonzero(row)) for row in rows])
    assert spans[-1] < 0.8 * spans[0]
    assert np.abs(np.diff(spans)).max() <= 3


def test_follow_keeps_to_a_bounded_board():
    board = Board.empty(40, 40).place(load("glider"))
    frames = filmed(board, iterations=145, camera="follow", theme="dark", grid=False, cell=8)
    assert frames[0].shape[0] < 20 * 8
    for frame in frames[0], frames[70], frames[-1]:
        assert not (frame == (32, 38, 48)).all(axis=2).any()
        assert (~is_dark(frame)).sum() == 5 * 64


def test_a_guns_loop_is_framed_alike_however_late_it_starts():
    early, late = (filmed(load("gun"), loop=True, start=start, **PAPER) for start in (0, 990))
    assert np.abs(np.subtract(early[0].shape, late[0].shape)).max() <= 4 * 4


def test_ticks_follow_the_camera():
    frames = filmed(load("lwss"), iterations=41, camera="follow", resolution="320x240")
    rows, cols = inside_axes(frames[0])
    assert np.array_equal(is_blue(frames[0]), is_blue(frames[40]))
    assert np.array_equal(frames[0][rows, : cols.start], frames[40][rows, : cols.start])
    assert not np.array_equal(frames[0][rows.stop :], frames[40][rows.stop :])


@pytest.mark.parametrize("theme", ["paper", "age", "trails"])
@pytest.mark.parametrize(("name", "period"), [("fontanna", 14), ("glider", 4), ("gun", 30)])
def test_a_loop_is_one_period_with_no_jump(name, period, theme):
    options = {"loop": True, "theme": theme, "resolution": "320x180"}
    frames = list(Movie(load(name), **options))
    assert len({frame.tobytes() for frame in frames}) == len(frames) == period
    # A hold lets the last fade finish, on the board after the last: that must be the first again.
    *_, before, again = Movie(load(name), smooth=2, hold=1, **options)
    assert np.array_equal([before, again], [frames[0]] * 2)


def test_a_guns_stream_runs_out_of_its_loop():
    frames = filmed(load("gun"), loop=True, camera=(0, 0, 200, 200), theme="paper", cell=1)
    expected = oracle.run(oracle.GUN, 930)[900:]
    assert [cells_in(is_dark(frame), 1) for frame in frames] == [
        {cell for cell in cells if 0 <= min(cell) <= max(cell) < 200} for cells in expected
    ]


def test_a_loop_with_a_step_and_one_that_must_wait_for_its_cycle():
    assert len(filmed(load("fontanna"), loop=True, step=4, **PAPER)) == 7
    (frame,) = filmed(parse("4o!"), loop=True, **PAPER)
    assert at_origin(cells_in(is_dark(frame), 4)) == oracle.from_rle("b2o$o2bo$b2o")
    with pytest.raises(ConwayError, match="no cycle"):
        filmed(load("rPentomino"), loop=True)


def test_start_step_and_hold():
    board = Board.random(12, 12, seed=2)
    frames = filmed(board, iterations=4, start=2, step=3, hold=0.5, fps=4, **PAPER)
    run = oracle.run(oracle.cells_of(board), 12, size=(12, 12))
    assert [cells_in(is_dark(f), 4) for f in frames] == [
        run[n] for n in (2, 2, 2, 5, 8, 11, 11, 11)
    ]


def test_smooth_fades_cells_and_glides_the_camera():
    frames = filmed(Board([[1]]), iterations=2, smooth=4, **PAPER)
    assert [f[0, 0, 0] for f in frames] == pytest.approx([0, 64, 128, 191, *[255] * 4], abs=4)
    frames = filmed(load("lwss"), loop=True, smooth=4, theme="paper", grid=True, cell=16)
    lines = [int(np.argmin(frame[2, :16, 0])) for frame in frames]
    assert set(np.diff([*lines, lines[0]]) % 16) == {14}


def test_until_stable(caplog):
    frames = filmed(load("dieHard"), until_stable=True, **PAPER)
    assert [is_dark(frame).any() for frame in frames] == [True] * 130 + [False]
    assert "generation 130" in caplog.text
    assert len(filmed(load("fontanna"), until_stable=True, **PAPER)) == 15
    assert len(filmed(load("acorn"), until_stable=True, iterations=20, **PAPER)) == 20
    assert "cap of 20" in caplog.text


@pytest.mark.parametrize("theme", ["age", "trails"])
@pytest.mark.parametrize(("start", "step"), [(500, 1), (9, 1), (300, 3)])
def test_a_late_start_looks_as_if_filmed_from_the_beginning(theme, start, step):
    board = Board.empty(30, 30, edges="wrap").place(load("glider")).place(load("block"), at=(20, 2))
    options = {"theme": theme, "step": step, "cell": 2}
    from_zero = list(Movie(board, iterations=start // step + 3, **options))
    assert np.array_equal(filmed(board, start=start, iterations=3, **options), from_zero[-3:])


def test_fit_leaves_out_ships_that_escaped_before_the_film_began():
    for late in {"board": load("acorn"), "start": 5200}, {"board": load("acorn").step(5200)}:
        *_, last = Movie(**late, iterations=7, theme="paper")
        # The ash without its 13 gliders, in cells of 2 x 2 pixels: it is 215 rows high.
        assert is_dark(last).sum() == (633 - 13 * 5) * 4


def test_fit_keeps_ships_that_are_on_their_way_in():
    board = load("glider").place(load("block"), at=(400, 400))
    first, _ = Movie(board, iterations=2, theme="paper")
    assert is_dark(first).sum() == 5 + 4


def test_until_stable_computes_a_small_run_about_once(steps):
    assert sum(1 for _ in Movie(load("rPentomino"), until_stable=True, cell=1)) == 1106
    assert sum(steps) < 2 * 1106


def test_a_film_that_is_too_long_is_refused_before_anything_runs(steps):
    with pytest.raises(ConwayError, match="length limit"):
        Movie(load("glider"), iterations=1_000_001, start=100_000_000).save("f.mp4")
    assert not steps


SWITCH_ENGINE = parse("3obo$o$3b2o$b2obo$obobo!")


def test_a_puffers_loop_travels_with_it_and_has_no_jump():
    options = {"loop": True, "step": 12, "theme": "paper", "cell": 2}
    frames = list(Movie(SWITCH_ENGINE, **options))
    assert len({frame.tobytes() for frame in frames}) == len(frames) == 24
    *_, again = Movie(SWITCH_ENGINE, smooth=2, hold=1, **options)
    assert np.array_equal(again, frames[0])


def test_follow_keeps_to_a_puffers_engine():
    options = {"camera": "follow", "step": 288, "theme": "paper", "resolution": "320x240"}
    frames = list(Movie(SWITCH_ENGINE, start=2000, iterations=30, **options))
    assert np.array_equal(frames[10], frames[-1])
    assert is_dark(frames[-1]).any()


def test_follow_gives_the_pattern_about_three_quarters_of_the_view():
    options = {"camera": "follow", "speed": "4..400", "end": 1103, "resolution": "640x360"}
    run = oracle.run(oracle.cells_of(load("rPentomino")), 1144)
    shares = []
    for cue in cue_rows(Movie(load("rPentomino"), theme="dark", **options)):
        now, later = run[cue.generation], run[cue.generation + 40]
        gliders = (moved(later, down, across) for down in (-10, 10) for across in (-10, 10))
        rows, cols = np.array(list(now.difference(*gliders) or now)).T
        seen = (cue.top <= rows) & (rows < cue.top + cue.rows) & (cue.left <= cols)
        seen &= cols < cue.left + cue.cols
        assert seen.all()
        shares.append(max((np.ptp(rows[seen]) + 1) / cue.rows, (np.ptp(cols[seen]) + 1) / cue.cols))
    assert 0.65 < np.median(shares) < 0.85


def test_shots_that_go_on_following_share_one_path():
    options = {"camera": "follow", "speed": 60, "resolution": "320x180", "theme": "dark"}
    whole = Movie(load("rPentomino"), seconds=4, **options)
    halves = Movie(load("rPentomino"), seconds=2, **options).then(seconds=2)
    one, other = ([(c.top, c.left, c.rows) for c in cue_rows(each)] for each in (whole, halves))
    assert one == other


def test_a_looping_ship_fills_its_frame():
    frames = list(Movie(load("lwss"), loop=True, theme="paper"))
    _, left, _, right = box_of(is_dark(frames[0]))
    assert right - left > frames[0].shape[1] / 2


def test_a_loop_with_a_step_waits_until_its_still_cells_are_as_old_as_they_get():
    options = {"theme": "age", "camera": (0, 0, 2, 2), "cell": 1, "step": 3}
    board = load("block").place(load("blinker"), at=(9, 9))
    *_, oldest = Movie(board, iterations=70, **options)
    assert np.array_equal(list(Movie(board, loop=True, **options)), [oldest] * 2)


def test_a_ship_that_loops_late_is_in_view_with_its_trail():
    movie = Movie(load("lwss"), loop=True, theme="trails", cell=2)
    cues = cue_rows(movie)
    run = oracle.run(oracle.cells_of(load("lwss")), cues[-1].generation + 1)
    for cue in cues:
        rows, cols = np.array(list(set().union(*run[cue.generation - 8 : cue.generation + 1]))).T
        assert cue.top <= rows.min() <= rows.max() + 1 <= cue.top + cue.rows
        assert cue.left <= cols.min() <= cols.max() + 1 <= cue.left + cue.cols


def test_the_ticks_of_a_looping_ship_stay_as_in_the_first_frame():
    frames = list(Movie(load("lwss"), loop=True, resolution="320x240"))
    rows, _ = inside_axes(frames[0])
    assert is_dark(frames[0][rows.stop + 8 :]).any()
    assert np.array_equal([f[rows.stop :] for f in frames], [frames[0][rows.stop :]] * 4)


def test_a_third_shot_that_goes_on_following_takes_up_the_path_where_the_second_left_it():
    options = {"camera": "follow", "resolution": "320x180", "theme": "dark"}
    whole = Movie(load("rPentomino"), iterations=30, **options)
    thirds = Movie(load("rPentomino"), iterations=10, **options)
    thirds = thirds.then(iterations=10).then(iterations=10)
    one, other = ([(c.top, c.left, c.rows) for c in cue_rows(each)] for each in (whole, thirds))
    assert one == other


def test_a_following_camera_widens_on_the_frames_between_two_generations_too():
    options = {"camera": "follow", "step": 5, "resolution": "320x180", "theme": "dark"}
    cues = cue_rows(Movie(load("rPentomino"), iterations=12, smooth=2, **options))
    rows = np.array([cue.rows for cue in cues[:-1]])
    assert rows[-1] > rows[0] + 5
    assert rows[1::2] == pytest.approx((rows[:-1:2] + rows[2::2]) / 2, rel=0.005)


def test_follow_keeps_to_a_board_that_is_wider_than_it_is_high():
    board = Board.empty(20, 60).place(load("lwss"), at=(8, 2))
    run = oracle.run(oracle.cells_of(board), 97, size=(20, 60))
    for cue in cue_rows(Movie(board, iterations=25, step=4, camera="follow", theme="dark", cell=8)):
        rows, cols = np.array(list(run[cue.generation])).T
        assert 0 <= cue.top <= rows.min() <= rows.max() < cue.top + cue.rows <= 20
        assert 0 <= cue.left <= cols.min() <= cols.max() < cue.left + cue.cols <= 60


def test_a_following_camera_does_not_look_far_ahead_where_no_puffer_can_be_proved(monkeypatch):
    step = World.step

    def step_nearby(world, generations):
        assert world.generation + generations < 200
        return step(world, generations)

    monkeypatch.setattr(World, "step", step_nearby)
    board = parse("x = 3, y = 2, rule = R2,C3,S1-2,B3\n3A$A!")
    last = cue_rows(Movie(board, camera="follow", iterations=12))[-1]
    assert board.step(11).population > 2 * board.population
    assert last.cols >= board.step(11).bounds.cols
