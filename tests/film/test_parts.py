"""Parts keep their colour, and labels and the camera go with them."""

from collections import Counter
from pathlib import Path

import numpy as np
import oracle
import pytest
from pictures import box_of, cue_rows, decode, filmed

from conway import Board, Box, ConwayError, Movie, load

RED, BLUE, BLACK = (255, 0, 0), (0, 0, 255), (0, 0, 0)
COLOURS = {"left": "red", "right": "blue"}
CRASH = load("glider").place(load("glider").flip(1), at=(0, 21))
SIDES = {"left": (0, 0), "right": (1, 22)}


def family_tree(owners, count, **world):
    """For each generation, the part of each live cell. Of tied parts the lowest wins."""
    history = [owners]
    while len(history) < count:
        old = history[-1]

        def heir(row, col, old=old):
            around = [(row + down, col + across) for down, across in oracle.AROUND]
            if world.get("wrap"):
                around = [(r % world["size"][0], c % world["size"][1]) for r, c in around]
            votes = Counter(old[cell] for cell in around if cell in old)
            return min(votes, key=lambda part: (-votes[part], part))

        history.append(
            {c: old[c] if c in old else heir(*c) for c in oracle.step(set(old), **world)}
        )
    return history


def owners_in(frame):
    parts = enumerate((RED, BLUE, BLACK))
    return {cell: n for n, c in parts for cell in oracle.from_array((frame == c).all(axis=2))}


@pytest.mark.parametrize("edges", ["dead", "wrap"])
@pytest.mark.parametrize("step", [1, 7])
def test_a_new_cell_joins_the_part_of_most_of_its_neighbours(edges, step):
    soup = Board.random(18, 24, seed=4, edges=edges, rule="B36/S23")
    owners = {cell: cell[1] // 8 for cell in oracle.cells_of(soup)}
    expected = family_tree(owners, 43, rule="B36/S23", size=(18, 24), wrap=edges == "wrap")[::step]
    parts = {"left": Box(0, 0, 18, 8), "right": (0, 8, 18, 8)}
    look = {"theme": "paper", "cell": 1, "colors": COLOURS}
    frames = filmed(soup, parts=parts, step=step, iterations=len(expected), **look)
    assert list(map(owners_in, frames)) == expected


@pytest.mark.parametrize("theme", ["matlab", "dark", "age", "trails", "changes", "history"])
@pytest.mark.parametrize("zoom", [30, 130.5, 900])
def test_parts_show_in_every_theme_and_at_every_zoom(theme, zoom):
    board = load("glider").place(load("glider").flip(1), at=(0, 21 * int(zoom) // 30))
    parts = {"left": (0, 0), "right": (0, 999)}
    options = {"theme": theme, "zoom": zoom, "resolution": "320x180", "iterations": 9}
    *_, frame = Movie(board, parts=parts, colors=COLOURS, camera=board.bounds, **options)
    red, blue = (np.abs(frame - np.array(colour)).max(axis=2) < 50 for colour in (RED, BLUE))
    assert box_of(red)[3] < box_of(blue)[1]


def test_every_object_is_a_part_of_its_own():
    board = load("lwss").place(load("block"), at=(9, 0)).place(load("pulsar"), at=(0, 20))
    *_, frame = Movie(board, parts="auto", iterations=5, theme="paper", cell=1)
    _, sizes = np.unique(frame.reshape(-1, 3), axis=0, return_counts=True)
    assert sorted(sizes)[:-1] == [4, 9, load("pulsar").step(4).population]


def test_the_camera_follows_one_part():
    gun = load("gun").step(30)
    options = {"seconds": 3, "speed": "10..300", "resolution": "320x180", "theme": "paper"}
    movie = Movie(gun, parts={"left": (23, 11)}, camera="follow:left", **options)
    glider = {cell for cell in oracle.cells_of(gun) if cell[1] > 8 and cell[0] > 21}
    for cue in cue_rows(movie):
        row, col = np.mean(list(glider), axis=0) + 0.5 + (cue.generation - 30) / 4
        assert (row - cue.top) / cue.rows == pytest.approx(0.5, abs=0.3)
        assert (col - cue.left) / cue.cols == pytest.approx(0.5, abs=0.3)
        assert cue.rows < 25


def test_a_label_travels_with_its_part_and_fades_when_that_dies():
    board = load("glider").place(load("dieHard"), at=(0, 60))
    options = {"theme": "paper", "camera": (-20, -20, 90, 120), "cell": 6, "step": 2}
    parts, colours = {"left": (0, 0), "right": (0, 60, 3, 8)}, {"left": "black", "right": "black"}
    for name in parts:
        movie = Movie(
            board, parts=parts, colors=colours, labels={"x": name}, iterations=75, **options
        )
        first, late, last = (
            np.ptp(frame, axis=2) > 100 for n, frame in enumerate(movie) if n in (0, 60, 74)
        )
        if name == "right":
            assert (late.any(), last.any()) == (True, False)
        else:
            assert (box_of(last) - box_of(first)).tolist() == [37 * 6] * 4


def test_parts_go_on_in_a_script_and_a_heading_changes(cli):
    Path("s.txt").write_text(
        "glider@0,0 glider@0,21:fliplr --part left@0,0 --color left=red --heading A -n 4\n"
        "--heading B --part right@0,21 --color right=blue -n 4\n"
        "--part '' -n 1\n"
    )
    cli("film s.txt --theme paper --resolution 320x180 -o f.apng")
    frames, _ = decode("f.apng")
    seen = [[(frames[n] == colour).all(axis=2).any() for colour in (RED, BLUE)] for n in (3, 7, 8)]
    assert seen == [[True, False], [True, True], [False, False]]
    assert not np.array_equal(frames[3][:30], frames[4][:30])


def test_parts_never_change_the_run():
    options = {"theme": "paper", "cell": 1, "iterations": 80}
    black = dict.fromkeys(SIDES, "black")
    assert np.array_equal(
        *(list(Movie(CRASH, **o, **options)) for o in ({}, {"parts": SIDES, "colors": black}))
    )


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"parts": {"a": (0, 8, 3, 3)}}, "no live cell.*nearest one is at 1,2"),
        ({"parts": SIDES, "camera": "follow:lift"}, "the parts are left, right"),
        ({"parts": SIDES, "colors": {"up": "red"}}, "no part called 'up'"),
        ({"labels": {"x": "left"}}, "--part left@ROW,COL"),
        ({"parts": {"1st": (0, 0)}}, "begin with a letter"),
        ({"parts": {"a": (0, 0), "b": (1, 1)}}, "only cells that a later part takes"),
        ({"parts": SIDES, "end": 10**9}, "100,000 at most"),
    ],
)
def test_parts_that_make_no_sense(options, message, steps):
    with pytest.raises(ConwayError, match=message):
        list(Movie(CRASH, **options))
    assert not steps


def test_parts_need_two_states():
    with pytest.raises(ConwayError, match="two states"):
        list(Movie(CRASH.replace(rule="Star Wars"), parts="auto"))


def test_the_objects_that_are_left_over_do_not_join_a_named_part():
    board = load("block").place(load("block"), at=(0, 6))
    options = {"theme": "paper", "cell": 1, "camera": (0, 0, 2, 8), "iterations": 1}
    named = Movie(board, parts={"left": (0, 0)}, colors={"left": "red"}, **options)
    _, frame = named.then(parts="auto", colors={"part2": "blue"}, iterations=1)
    (row,), (col,) = (np.flatnonzero((frame == RED).all(axis=2).any(axis=n))[:1] for n in (1, 0))
    assert box_of((frame == RED).all(axis=2)).tolist() == [row, col, row + 2, col + 2]
    assert box_of((frame == BLUE).all(axis=2)).tolist() == [row, col + 6, row + 2, col + 8]


@pytest.mark.parametrize("age", range(4))
@pytest.mark.parametrize("turns", range(4))
def test_a_glider_that_is_about_to_hit_a_block_is_an_object_of_its_own(age, turns):
    glider = load("glider").step(age).rotate(turns)
    cells = oracle.cells_of(glider)
    row, col = max(cells)
    board = glider.place(load("block"), at=(row + 2, col))
    options = {"theme": "paper", "cell": 1, "iterations": 1}
    (named,) = Movie(board, parts={"left": (row, col)}, colors={"left": "red"}, **options)
    (every,) = Movie(board, parts="auto", colors={"part1": "red", "part2": "blue"}, **options)
    assert Counter(owners_in(named).values()) == {0: 5, 2: 4}
    assert Counter(owners_in(every).values()) == {0: 5, 1: 4}
