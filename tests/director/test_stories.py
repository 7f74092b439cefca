"""The promises of an automatic film, checked from its cue sheet and a set-based simulation."""

import re
import shlex
from itertools import groupby, pairwise, product
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pytest
from oracle import cells_of, from_rle, run
from pictures import cue_rows

import conway

PUFFER_TRAIN = "3bo$4bo$o3bo$b4o4$o$b2o$2bo$2bo$bo3$3bo$4bo$o3bo$b4o!"
FIRST_PUFFER = (
    "b3o6bo5bo6b3o$o2bo5b3o3b3o5bo2bo$3bo4b2obo3bob2o4bo$3bo19bo$3bo2bo13bo2bo$3bo2b2o11b2o2bo$"
    "2bo3b2o11b2o3bo!"
)
LONG_SNAKE = "2o$o$bo$2bo$3bo$4bo$5bo$6bo$7bo$6b2o!"
SLOW_OSCILLATORS = [
    "3o$3o$3o$3b3o$3b3o$3b3o!",  # The figure eight.
    "17b2o$2o15bobo7b2o$2o17bo7b2o$17b3o4$17b3o$2o17bo$2o15bobo$17b2o!",  # The twin bees shuttle.
]


def langtons_ant():
    """Its rule table. States 2 to 5 are the ant on a dead cell, and 6 to 9 on a live one."""
    lines = ["@RULE Ant", "@TABLE", "n_states:10", "neighborhood:vonNeumann", "symmetries:none"]
    for colour, facing, ground in np.ndindex(2, 4, 2):
        ant, heading = 2 + 4 * colour + facing, (facing + 1 + 2 * colour) % 4
        around = list("abcd")
        around[(heading + 2) % 4] = str(ant)
        lines.append(f"{ground},{','.join(around)},{2 + 4 * ground + heading}")
        lines.append(f"{ant},a,b,c,d,{1 - colour}")
    lines[5:5] = [f"var {name}={{0,1}}" for name in "abcd"]
    return "\n".join(lines) + "\n"


class Directed(NamedTuple):
    cues: list
    script: str


def directed(board, **options):
    board = conway.load(board) if isinstance(board, str) else board
    film = conway.auto(board, **options)
    film.save("script.txt")
    return Directed(cue_rows(film), Path("script.txt").read_text("utf-8"))


def share_filled(cells, cue):
    """How much of the view's height or width the cells span. They must all be in view."""
    rows, cols = np.array(sorted(cells)).T
    assert cue.top <= rows.min() <= rows.max() + 1 <= cue.top + cue.rows
    assert cue.left <= cols.min() <= cols.max() + 1 <= cue.left + cue.cols
    return max((np.ptp(rows) + 1) / cue.rows, (np.ptp(cols) + 1) / cue.cols)


def collision():
    """Two gliders that fly for a long time, and then make four blocks."""
    glider = conway.load("glider")
    return glider.replace(edges="open").place(glider.rotate(2), at=(60, 65))


@pytest.mark.parametrize(
    ("name", "title"),
    [
        ("block", "Block"),
        ("pulsar", "Pulsar"),
        ("lwss", "LWSS"),
        ("gliderGun", "Glider gun"),
        ("dieHard", "Die hard"),
    ],
)
def test_what_every_film_promises(name, title):
    cues, script = directed(name)
    assert 4 * 30 <= len(cues) <= 60 * 30
    assert {cue.generation for cue in cues[:30]} == {0}
    assert f"--title {shlex.quote(title)} " in script
    shots = [line for line in script.splitlines()[1:] if line and not line.startswith("#|")]
    assert len(shots) < 8
    assert all(re.search(r"  # \w.*\.$", line) for line in shots)
    stays = groupby((cue.generation, cue.top, cue.left, cue.rows) for cue in cues)
    assert max(len(list(frames)) for _, frames in stays) <= 4 * 30
    sizes = np.log([cue.rows for cue in cues])
    assert np.abs(np.diff(sizes, 2)).max() < 0.01
    assert share_filled(cells_of(conway.load(name)), cues[0]) > 0.2


def test_the_introduction_names_the_author():
    script = directed(conway.parse("#N The toad\n#O A class of students\nb3o$3o!")).script
    assert "--title 'The toad' --caption 'by A class of students  ·  6 cells'" in script


@pytest.mark.parametrize(
    ("line", "credit"),
    [
        ("A class, 4 May 2015", "A class, 4 May 2015"),
        (
            "The collection of the first-year class, Mon May 04 09:30:00 2015",
            "The collection of the first-year class",
        ),
    ],
)
def test_a_long_credit_loses_its_date_and_not_half_of_it(line, credit):
    assert f"'by {credit}  ·  6 cells'" in directed(conway.parse(f"#O {line}\nb3o$3o!")).script


@pytest.mark.parametrize(
    ("head", "title"),
    [
        ("#N tubwithtail.rle\n#C https://example.org/wiki/Tub_with_tail", "Tub with tail"),
        ("#N long3boat.rle\n#C example.org/wiki/index.php?title=Long%5E3_boat", "Long^3 boat"),
        ("#N 12p21_synth.rle\n#C https://example.org/wiki/12P2.1", "12P2.1 synthesis"),
        ("#N toad-turned.rle\n#C https://example.org/wiki/Toad", "Toad turned"),
        ("#N Toad_synth", "Toad synthesis"),
        ("#N 6p2.rle\n#C [[6P2]]", "6P2"),
        ("#N twotoads.rle\n#C Two toads", "Two toads"),
        ("#N toadmarch.rle\n#C Two toads\n#C https://example.org/wiki/Toad", "Toad march"),
        ("#N p30glidergun2.rle", "p30 glider gun 2"),
        ("#N p8frogshuttle.rle\n#C https://example.org/wiki/Frogs", "p8 frog shuttle"),
        ("#N p8frogshuttle.rle", "p8 frog shuttle"),
        ("#N p44piheptominohasslerx2.rle", "p44 pi-heptomino hassler x2"),
        ("#N 25p3h1v0tolwss_synth.rle", "25P3H1V0 to LWSS synthesis"),
        ("#N adasp3onblock.rle\n#C https://example.org/wiki/Ada%27s_p3", "Ada's p3 on block"),
        ("#N blocksnakes.rle", "Block snakes"),
        ("#N spaceshipsdancing.rle", "Spaceships dancing"),
        ("#N eatersnapping.rle", "Eater snapping"),
        ("#N Adasp3_synth\n#C https://example.org/wiki/Ada%27s_p3", "Ada's p3 synthesis"),
        ("#N hungrybeehivemakesprocrastinator.rle", "Hungry beehive makes procrastinator"),
        ("#N vsparkshuttle.rle", "V spark shuttle"),
        ("#N boatupontablev2.rle", "Boat up on table v2"),
        ("#N neminus5.rle\n#C https://example.org/wiki/NE-5", "NE-5"),
        ("#N fx77periodtripler.rle", "Fx77 period tripler"),
        ("#N silverscolourchangingreflector.rle", "Silver's colour changing reflector"),
        ("#N c4sseater.rle", "c/4 spaceship eater"),
        ("#N dragon.rle", "Dragon"),
        ("#N transfer.rle", "Transfer"),
        ("#N gate-AND.rle", "Gate AND"),
        ("#N żółw.rle", "Żółw"),
        ("#N 19-41.rle", "19-41"),
        ("#N my toad\n#C My Toad!", "my toad"),
        ("#C ---", "A pattern"),
    ],
)
def test_a_file_name_is_written_as_words(head, title):
    script = directed(conway.parse(f"{head}\nb3o$3o!")).script
    assert f"--title {shlex.quote(title)} --caption" in script


@pytest.mark.parametrize(
    ("line", "title"),
    [("19-41.rle", "Toad synthesis"), ("blinker.rle", "Blinker"), ("19-41", "19-41")],
)
def test_a_number_from_a_catalogue_gives_way_to_the_real_name_of_the_file(line, title):
    Path("toad_synth.rle").write_text(f"#N {line}\nx = 4, y = 2\nb3o$3o!")
    assert f"--title {shlex.quote(title)} --caption" in directed("toad_synth.rle").script


def test_a_methuselah_is_filmed_to_its_end_and_slowly_at_both_ends():
    cues, script = directed("rPentomino")
    generations = np.array([cue.generation for cue in cues])
    assert 1103 <= generations[-1] < 1150
    frames_for = [((generations - first) // 30 == 0).sum() for first in (1, 600, 1073)]
    assert min(frames_for[0], frames_for[2]) > 5 * frames_for[1]
    assert "settles at generation 1103" in script
    assert (
        "8 blocks, 6 escaping gliders, 4 beehives, 4 blinkers, 1 boat, 1 loaf and 1 ship" in script
    )
    # The ash is 109 cells wide. With the gliders it would be about 500.
    assert 109 < cues[-1].cols < 260


def test_a_pattern_that_dies_ends_there():
    film = directed("dieHard")
    assert film.cues[-1].generation == 130
    assert "dies out at generation 130" in film.script


def test_an_oscillator_is_shown_for_whole_periods_with_no_generation_left_out():
    cues, script = directed("pentadecathlon")
    assert cues[-1].generation % 15 == 0
    assert {after.generation - before.generation for before, after in pairwise(cues)} == {0, 1}
    assert "An oscillator of period 15" in script


def test_the_camera_travels_with_a_spaceship():
    cues, script = directed("glider")
    cells = cells_of(conway.load("glider"))
    assert all(share_filled(run(cells, cue.generation + 1)[-1], cue) > 0.3 for cue in cues[::20])
    assert cues[-1].top - cues[0].top == pytest.approx(cues[-1].generation / 4, abs=0.3)
    assert "A spaceship of period 4, at c/4 diagonal" in script


def test_a_gun_is_seen_close_for_a_period_and_then_with_its_stream():
    cues, script = directed("gliderGun")
    first_period = [cue for cue in cues if cue.generation <= 30]
    assert {cue.generation for cue in first_period} == set(range(31))
    assert max(cue.rows for cue in first_period) < 50
    assert share_filled(cells_of(conway.load("gliderGun").step(360)), cues[-1]) > 0.6
    assert "A gun of period 30" in script


def test_gliders_get_colours_and_their_collision_gets_the_time():
    board = collision()
    cues, script = directed(board)
    history = run(cells_of(board), 200)
    meeting = next(number for number, cells in enumerate(history) if len(cells) != 10)
    assert meeting > 100
    assert script.count("--part ") == 2
    generations = np.array([cue.generation for cue in cues])
    flight, crash = (((generations - first) // 4 == 0).sum() for first in (meeting // 2, meeting))
    assert crash >= 8 > flight
    assert "--caption '4 blocks'" in script
    assert len(history[-1]) == 4 * 4


def test_a_puffer_is_followed_and_then_shown_with_its_trail():
    board = conway.parse(PUFFER_TRAIN)
    cues, script = directed(board)
    assert "--travel 0,1/2" in script
    assert "c/2 orthogonal" in script
    assert "quadratic" not in script
    assert cues[-1].cols > 0.4 * cues[-1].generation > 4 * cues[0].cols


def test_a_rule_that_fills_all_space_gets_a_short_film_that_claims_nothing():
    board = conway.parse("2o!").replace(rule="B1/S012345678")
    cues, script = directed(board)
    last = cues[-1].generation
    assert len(cues) < 30 * 30
    assert re.search(f"So far.* {board.step(last).population:,} cells at generation {last}", script)


def test_a_collection_of_oscillators_gets_a_slow_tour():
    # With periods of 15, 14, 8 and 46, the whole repeats too late for a proof.
    kinds = [
        *map(conway.load, ["pentadecathlon", "fontanna"]),
        *map(conway.parse, SLOW_OSCILLATORS),
    ]
    board = conway.Board.empty(1, 1, edges="open")
    for row, col in np.ndindex(5, 6):
        board = board.place(kinds[(row + col) % 4], at=(50 * row, 60 * col))
    cues, _ = directed(board)
    assert {then.generation - now.generation for now, then in pairwise(cues)} == {0, 1}
    stays = [list(frames) for _, frames in groupby(cues, lambda cue: (cue.top, cue.left, cue.rows))]
    *close, whole = (frames[0] for frames in stays if len(frames) > 60)
    assert len(close) == 3
    assert all(2 * cue.rows < whole.rows for cue in close)
    assert share_filled(cells_of(board), whole) > 0.8


def test_langtons_ant_is_slow_where_its_highway_begins():
    Path("Ant.rule").write_text(langtons_ant())
    cues, _ = directed(conway.Board([[2]], rule="Ant.rule", edges="open"))
    steps = {now.generation: then.generation - now.generation for now, then in pairwise(cues)}
    before, at = (min(steps, key=lambda g: abs(g - wanted)) for wanted in (5000, 10_200))
    assert steps[at] < steps[before] / 4
    assert cues[-1].generation > 15_000


def test_a_growing_pattern_is_not_hurried_once_it_has_filled_its_board():
    board = conway.Board.empty(60, 60, edges="wrap").place(conway.parse("2o$o!"), at=(30, 30))
    cues, _ = directed(board.replace(rule="B2/S"))
    assert max(then.generation - now.generation for now, then in pairwise(cues)) <= 3


def test_a_large_oscillator_that_loses_a_few_cells_at_first_is_filmed_as_an_oscillator():
    board, pulsar = conway.Board([[1]], edges="open"), conway.load("pulsar")
    for row, col in np.ndindex(3, 4):
        board = board.place(pulsar, at=(5 + 20 * row, 5 + 20 * col))
    cues, script = directed(board)
    assert "From generation 1 it has period 3" in script
    assert (cues[-1].generation - 1) % 3 == 0


def test_no_labels_are_put_on_the_sparks_of_an_oscillator_with_no_name():
    lone_cell = conway.Board([[1]], edges="open")
    named, unnamed = conway.load("toad"), conway.parse(SLOW_OSCILLATORS[1])
    with_a_block = lone_cell.place(conway.parse("2o$o!"), at=(30, 0))
    assert "--label auto" in directed(with_a_block.place(named, at=(5, 5))).script
    assert "--label" not in directed(with_a_block.place(unnamed, at=(5, 5))).script


def test_a_collision_is_introduced_by_the_number_of_its_gliders():
    assert "--caption '2 gliders'" in directed(collision()).script


def test_a_story_of_two_generations_does_not_flash_by():
    cues, _ = directed(conway.parse("2bo$bo$o!"))
    assert sum(cue.generation == 1 for cue in cues) >= 10


def test_the_user_may_choose_the_end():
    film = directed("acorn", end=300)
    assert film.cues[-1].generation == 300
    assert "settles" not in film.script
    assert f"So far: {len(run(cells_of(conway.load('acorn')), 301)[-1])} cells" in film.script


@pytest.mark.parametrize(("seconds", "fps"), [(5, 30), (45, 12), (7.5, 24)])
def test_the_user_may_choose_the_length(seconds, fps):
    cues = directed("dieHard", seconds=seconds, fps=fps).cues
    assert len(cues) == seconds * fps
    assert (cues[fps - 1].generation, cues[-1].generation) == (0, 130)


@pytest.mark.parametrize(
    ("board", "options", "message"),
    [
        (conway.Board.empty(5, 5), {}, "no live cells"),
        (conway.load("glider"), {"zoom": 3}, "takes no zoom; it takes seconds"),
        (conway.load("glider"), {"start": 9, "end": 4}, "begins at generation 9"),
    ],
)
def test_refusals(board, options, message):
    with pytest.raises(conway.ConwayError, match=message):
        conway.auto(board, **options)


@pytest.mark.parametrize(
    ("grid", "facts"),
    [("", "5 cells"), (":P8,8", "5 cells"), (":T8,8", "5 cells on a torus")],
)
def test_the_introduction_says_if_the_edges_are_joined(grid, facts):
    glider = conway.parse(f"x = 3, y = 3, rule = B3/S23{grid}\nbo$2bo$3o!")
    assert f"--caption '{facts}'" in directed(glider).script


def test_a_thin_strip_is_seen_close_and_then_whole():
    blinkers = conway.parse("3o5b" * 40 + "!")
    cues = directed(blinkers).cues
    assert cues[0].cols < blinkers.bounds.cols / 2
    assert share_filled(cells_of(blinkers.step(cues[-1].generation)), cues[-1]) > 0.7


def test_a_short_story_keeps_a_leaving_ship_in_view():
    # Two rows of four become beehives, and the spaceship beside them flies off to the left.
    board = conway.parse("bo2bo5b4o$o$o3bo$4o$70b4o!")
    last = directed(board).cues[-1]
    assert share_filled(cells_of(board.step(last.generation)), last) > 0.7


def test_a_long_list_of_authors_has_the_caption_to_itself():
    authors = "The first class, the second class, the third class and their teachers"
    assert f"--caption 'by {authors}' " in directed(conway.parse(f"#O {authors}\nb3o$3o!")).script


def test_a_ship_that_goes_round_a_torus_is_not_called_an_oscillator():
    script = directed(conway.parse("x = 3, y = 3, rule = B3/S23:T8,8\nbo$2bo$3o!")).script
    assert "On this torus it has period 32" in script
    assert "oscillator" not in script


def test_a_tube_is_not_called_a_torus():
    script = directed(conway.parse("x = 3, y = 1, rule = B3/S23:T0,8\n3o!")).script
    assert "An oscillator of period 2" in script
    assert "torus" not in script


def test_the_camera_stands_still_while_a_glider_moves_a_block():
    board = conway.parse("2o$2o5$3o$o$bo!").place(conway.parse("3o$o$bo!"), at=(5, 9))
    cues = directed(board).cues
    before, after = cells_of(board), run(cells_of(board), cues[-1].generation + 1)[-1]
    assert len(after) == 4
    assert not after & before
    assert len({(cue.top, cue.left, cue.rows, cue.cols) for cue in cues}) == 1
    assert share_filled(before | after, cues[0]) > 0.4


def test_every_line_of_authors_gets_its_credit():
    text = "#O The first class, 22 December 2017\n#O The second class, 25 December 2017\nb3o$3o!"
    assert "'by The first class; The second class  ·" in directed(conway.parse(text)).script


def test_an_unknown_author_gets_no_credit():
    assert "--caption '6 cells" in directed(conway.parse("#O Unknown\nb3o$3o!")).script


def test_the_last_action_of_a_wide_pattern_is_seen_close_and_then_all_that_is_left():
    block = conway.load("block")
    board = conway.load("acorn").place(block, at=(-250, 0)).place(block, at=(250, 0))
    cues = directed(board).cues
    close = next(cue for cue in cues if cue.generation >= 5190)
    now, later = (cells_of(board.step(close.generation + k)) for k in (0, 2))
    changing = {(row, col) for row, col in now ^ later if abs(row) + abs(col) < 250}
    assert close.rows < 100
    assert share_filled(changing, close) > 0
    assert share_filled({(-250, 0), (251, 1)}, cues[-1]) > 0.7


def test_a_count_that_may_differ_from_the_one_in_the_name_is_given_for_its_phase():
    script = directed(conway.parse("#N 6P2\n2o$2o$2b2o$2b2o!")).script
    assert "--title 6P2 --caption '8 cells in this phase'" in script
    assert "--caption '6 cells'" in directed(conway.parse("#N 6P2\n2o$o$3bo$2b2o!")).script


@pytest.mark.parametrize(("other", "is_labelled"), [("2o$2o!", True), (LONG_SNAKE, False)])
def test_what_is_left_is_labelled_only_if_all_of_it_has_a_name(other, is_labelled):
    board = conway.parse("4o!").place(conway.parse(other), at=(0, 12))
    assert ("--label auto" in directed(board).script) == is_labelled


@pytest.mark.parametrize(
    ("head", "caption"),
    [
        ("! toad.cells\n! Class B, 4 May 2015", "by Class B, 4 May 2015  ·  6 cells"),
        ("! toad.cells\n! First seen in a soup, 1970", "6 cells"),
        ("! A toad\n! Lecture Notes, 2015", "6 cells"),
    ],
)
def test_only_a_name_and_a_date_after_the_name_of_a_cells_file_are_a_credit(head, caption):
    assert f"--caption '{caption}'" in directed(conway.parse(f"{head}\n.OOO\nOOO.\n")).script


def test_a_ship_that_gets_a_label_stays_in_view():
    board = conway.parse("3o$o$bo3$8b4o!")
    cues, script = directed(board)
    assert "--label auto" in script
    assert share_filled(cells_of(board.step(cues[-1].generation)), cues[-1]) > 0.5


def test_gliders_that_begin_next_to_each_other_get_colours():
    glider = conway.load("glider")
    board = glider.replace(edges="open").place(glider.rotate(2), at=(4, 1))
    script = directed(board).script
    assert "--caption '2 gliders'" in script
    assert script.count("--part ") == 2


def test_a_short_life_gets_more_time_than_the_empty_board_after_it():
    cues = directed(conway.parse("3b3o$bo5bo$o$o6bo$7o!")).cues
    death = cues[-1].generation
    running = sum(0 < cue.generation < death for cue in cues)
    assert death < 20
    assert running > sum(cue.generation == death for cue in cues)


def test_every_step_of_a_synthesis_is_seen_closely_and_in_order(cli):
    board = step = two_gliders_that_make_a_block()
    places = list(product((0, 90), (0, 120)))
    for at in places:
        board = board.place(step, at=at)
    cues, script = directed(board)
    history = run(cells_of(board), 100)
    settled = history.index(history[-1])
    watched = [
        (top, left)
        for cue, (top, left) in product(cues, places)
        if cue.generation == settled - 1
        and cue.rows < 30
        and 0 < top + 5 - cue.top < cue.rows
        and 0 < left + 5 - cue.left < cue.cols
    ]
    assert [place for place, _ in groupby(watched)] == places
    last = {(row, col) for row, col in history[-1] if row > 80 and col > 110}
    assert len(last) == 4
    assert share_filled(last, cues[-1]) > 0.2
    assert "It has made a block" in script
    cli("film script.txt --fps 30 -o again.csv")
    conway.auto(board).save("first.csv")
    assert Path("again.csv").read_text() == Path("first.csv").read_text()


def two_gliders_that_make_a_block(distance=7):
    glider = conway.load("glider").replace(edges="open")
    return glider.place(glider.rotate(2), at=(distance, distance))


def test_a_synthesis_with_a_ship_left_over_is_still_seen_step_by_step():
    board = step = two_gliders_that_make_a_block()
    board = board.place(step, at=(90, 120)).place(conway.load("glider"), at=(120, 0))
    cues, script = directed(board)
    assert "part 1 of" in script
    assert "It has made" not in script
    last = run(cells_of(board), cues[-1].generation + 1)[-1]
    assert share_filled(last, cues[-1]) > 0.7


def test_a_small_product_of_ships_from_far_away_is_seen_closely_at_the_end():
    board = two_gliders_that_make_a_block(distance=107)
    cues, script = directed(board)
    assert "It has made a block" in script
    assert share_filled(run(cells_of(board), cues[-1].generation + 1)[-1], cues[-1]) > 0.1


@pytest.mark.parametrize(
    "second", ["2bo4bo$2ob4ob2o$2bo4bo!", SLOW_OSCILLATORS[1]], ids=["p120", "p184"]
)
def test_a_quick_synthesis_beside_slow_oscillators_is_filmed_as_a_synthesis(second):
    board = step = two_gliders_that_make_a_block(distance=5)
    board = board.place(step, at=(90, 120)).place(step, at=(90, 0))
    for number, text in enumerate([SLOW_OSCILLATORS[0], second]):
        board = board.place(conway.parse(text), at=(45, 40 + 40 * number))
    script = directed(board).script
    assert "part 3 of 3" in script
    assert re.findall("It has made ([^']*)", script) == ["a block"]


def test_a_puffer_is_first_seen_without_the_room_for_its_sparks():
    board = conway.parse(FIRST_PUFFER)
    cues = directed(board).cues
    assert share_filled(cells_of(board), cues[0]) > 0.6
    assert cues[-1].rows < 350, "its trail would be specks"


def test_a_diagonal_trail_is_not_followed_until_it_is_a_thin_line():
    # It becomes a switch engine, and lets a few gliders go.
    board = conway.parse("o2b2ob4obo$6ob2o2bo!")
    cues = directed(board).cues
    assert max(cue.rows for cue in cues) < 1000
    assert cues[-1].rows > 400, "its trail must be plain"


def test_blinkers_that_are_made_on_the_way_do_not_hide_the_product():
    # The synthesis of the caaba by Martin Grant and Jeremy Tan, from LifeWiki.
    board = conway.parse(
        "65bo$65bobo$bo63b2o$2bo$3o79bo$82bobo$82b2o3$78b3o2$76bo5bo$29bo8bo37bo5bo$30b2o4b2o38bo"
        "5bo$29b2o6b2o$78b3o$31bo18bo$31b2o7bo8bobo$30bobo7bo8bobo$40bo9bo2$16bo19b3o3b3o$17b2o72"
        "b2o13b2o$16b2o22bo50bobo12bobo$40bo47b2obobo9b2obobo$40bo47bo2bob2o8bo2bob2o$15b2o74bobo"
        "12bobo$16b2o72bo2bo11bo2bo$15bo75b2o13b2o12$62b2o$62bobo$62bo!"
    )
    cues, script = directed(board)
    assert "It has made an oscillator of period 2" in script
    assert cues[-1].rows < 16


def test_a_fuse_is_not_hurried_like_a_wait():
    board = conway.parse("2o$o$" + "$".join(f"{n}bo" for n in range(1, 150)) + "!")
    cues = directed(board).cues
    assert sum(20 < cue.generation < 130 for cue in cues) > 4 * 30


def test_a_glider_that_is_still_near_at_the_end_stays_in_view():
    board = conway.parse("b2o$o2bo$bobo$2b2o!")  # The wing leaves a block and a glider.
    cues, script = directed(board)
    assert "1 block and 1 escaping glider" in script
    assert share_filled(run(cells_of(board), cues[-1].generation + 1)[-1], cues[-1]) > 0.4


def test_the_camera_waits_at_the_target_for_gliders_that_come_from_far_away():
    glider, board = conway.load("glider"), conway.parse("2o$obo$2bo$2b2o!")
    for distance in 100, 250, 400:
        board = board.place(glider, at=(-distance, -distance))
    cues = directed(board).cues
    assert cues[-1].generation > 1500
    assert max(cue.rows for cue in cues) < 60


def test_a_line_that_grows_is_not_filmed_until_it_is_too_thin_to_be_seen():
    # Round this tube, each line of cells makes a copy of itself on both sides.
    cues = directed(conway.parse("x = 1, y = 3, rule = B3/S:T0,3\no$o$o!")).cues
    assert cues[-1].generation > 60
    assert cues[-1].rows < 300


def test_gliders_that_build_a_puffer_are_in_view_and_then_the_puffer_is():
    # Chris Cain's synthesis of the pufferfish, from LifeWiki.
    board = conway.parse(
        "33bo$31bobo$32b2o22bo$55bo$55b3o$15bobo$16b2o$16bo3$34b2o$35b2o$34bo3bobo$38b2o$39bo10bo"
        "bo$50b2o$51bo3$45b2o$44b2o$46bo6$18b2o37b2o$12b2o5b2o35b2o$13b2o3bo39bo$12bo24b3o$39bo$1"
        "9b3o16bo$21bo$20bo2$39b2o$39bobo$17b3o19bo$19bo$18bo8$bo$b2o$obo!"
    )
    cues = directed(board).cues
    for cue in cues[0], cues[len(cues) // 3], cues[len(cues) // 2]:
        assert share_filled(cells_of(board.step(cue.generation)), cue) > 0.4
    assert cues[-1].rows > 2 * cues[0].rows


@pytest.mark.parametrize(
    ("name", "caption"),
    [("block", "5 blocks"), ("glider", "5 spaceships at c/4 diagonal; the whole has period 4")],
)
def test_a_collection_is_not_called_one_object(name, caption):
    board = one = conway.load(name)
    for col in range(10, 50, 10):
        board = board.place(one, at=(0, col))
    assert f"--caption '{caption}'" in directed(board).script


def test_a_collection_of_oscillators_is_not_called_one_oscillator():
    board = one = conway.load("toad")
    for row, col in product((0, 10, 20), repeat=2):
        board = board.place(one, at=(row, col))
    assert "'Many separate oscillators; the whole has period 2'" in directed(board).script
    assert "'An oscillator of period 3'" in directed("pulsar").script


def test_the_camera_moves_along_a_row_of_still_lifes():
    board = one = conway.load("loaf")
    for col in range(10, 200, 10):
        board = board.place(one, at=(0, col))
    cues = directed(board).cues
    close = [cue for cue in cues if cue.cols < 60]
    for _, col in cells_of(board):
        assert any(cue.left <= col < cue.left + cue.cols for cue in close)
    assert share_filled(cells_of(board), cues[-1]) > 0.8


def test_a_trail_is_framed_without_the_gliders_of_the_first_explosion():
    board = conway.parse("3obo$o$3b2o$b2obo$obobo!")  # It becomes a switch engine.
    last = directed(board).cues[-1]
    cells = cells_of(board.step(last.generation))
    in_view = {
        (row, col)
        for row, col in cells
        if 0 <= row - last.top <= last.rows - 1 and 0 <= col - last.left <= last.cols - 1
    }
    assert len(in_view) > 0.7 * len(cells)
    assert min(cells, key=sum) in in_view, "the engine travels up and to the left"
    assert share_filled(in_view, last) > 0.7


@pytest.mark.parametrize(
    ("rle", "age", "caption"),
    [
        # Dave Buckingham's conduit R64, which turns a Herschel.
        (
            "10b2o$10b2o5b2o$17b2o3$15b2o$15b2o$21b2o$21b2o4$bo$bobo$b3o$3bo!",
            64,
            "the first shape is back at a new place",
        ),
        # Stephen Silver's converter RF48H, with a mark where its Herschel will be.
        (
            "6bo18bo$6b2o17bo$5b2o18b3o$27bo2$b2o$o2bo$obo$bo!",
            48,
            "the output is at the place that was marked",
        ),
    ],
)
def test_a_conduit_stops_to_point_at_its_output(rle, age, caption):
    cues, script = directed(conway.parse(rle))
    assert f"After {age} generations, {caption}" in script
    pause = [cue for cue in cues if cue.generation == age]
    assert len(pause) > 3 * 30
    assert cues.index(pause[0]) > len(cues) - cues.index(pause[-1]) - 4 * 30, "the rest is quick"
    top, left, rows, cols = map(int, re.search(r"(?:output|again)@([-\d,]+)", script)[1].split(","))
    output = run(from_rle(rle), age + 1)[-1] & set(
        product(range(top, top + rows), range(left, left + cols))
    )
    assert (len(output), sorted([rows, cols])) == (7, [3, 4]), "it is a Herschel"
    share_filled(output, pause[0])


def test_two_ships_are_not_called_one():
    pair = conway.load("lwss").place(conway.load("lwss"), at=(20, 0))
    assert "2 spaceships at c/2 orthogonal" in directed(pair).script


def test_a_tall_thin_pattern_is_first_seen_closely():
    board = one = conway.load("pentadecathlon")
    for row in range(20, 120, 20):
        board = board.place(one, at=(row, 0))
    cues = directed(board).cues
    assert cues[0].rows < 60
    assert share_filled(cells_of(board), cues[-1]) > 0.7


def test_a_synthesis_of_a_device_ends_on_all_its_pieces():
    # The synthesis of the Snark by Ivan Fomichev and Mark Niemiec, from LifeWiki.
    board = conway.parse(
        "21bo$12bobo7bo$obo10b2o5b3o$b2o10bo$bo5$24bo$22bobo106bo$23b2o105bo$130b3o$109bo$108bo$1"
        "08b3o$24bo$25bo$23b3o$128bo$126b2o$127b2o29$53bo$54b2o$41bo11b2o$39bobo$40b2o20$53bo8b2o"
        "$37b2o14b2o6bobo$36bobo13bobo8bo19bo$38bo43b2o$82bobo$64b2o$64bobo$45bo18bo$45b2o$44bobo"
        "16$18b2o$19b2o15b3o$18bo19bo$37bo4$8b3o$10bo$9bo$24b3o$26bo$25bo13$19b2o$18bobo$20bo$127"
        "b3o$127bo$128bo!"
    )
    cues, script = directed(board)
    assert "It has made" not in script
    assert share_filled(cells_of(board.step(cues[-1].generation)), cues[-1]) > 0.7


def test_gliders_that_build_a_puffer_beside_its_copy_are_in_view():
    # Mark Niemiec's synthesis of blinker puffer 1, from LifeWiki.
    board = conway.parse(
        "35bobo41b$35b2o42b$36bo42b5$19bo59b$2bo17b2o57b$obo16b2o58b$b2o76b$36bo42b$35bo43b$35b3o"
        "41b$10b2o2b2o63b$11b2obobo62b$10bo3bo64b14$17b2o60b$18b2o59b$17bo61b6$34b3o32bo4b3o2b$34"
        "bo2bo30b3o3bo2bob$34bo26b3o3b2obo3bo4b$34bo3bo22bo2bo2b3o4bo3bo$34bo26bo6b2o4bo4b$35bobo"
        "23bo3bo3bo5bobob$61bo3bo13b$61bo17b$62bobo3bo10b$68bo10b$68bo10b2$68bo10b$68bo10b$68bo!"
    )
    for cue in directed(board).cues[: 8 * 30 : 30]:
        assert share_filled(cells_of(board.step(cue.generation)), cue) > 0.3


def test_the_camera_stands_at_a_reflector_and_no_reflection_is_rushed():
    # Karel Suhajda's p15 bouncer with six gliders, from LifeWiki.
    board = conway.parse(
        "53bo$52bo$52b3o6$45bo$45bobo$45b2o11$bo$2o$obo27bo$30bobo$30b2o4$8b2o$7b2o14bo$9bo12bo$2"
        "2b3o8$20b2o$4bo4bo6b2o2b2o$4b6o5bobo$4bo4bo6bo2$18b2o$18bo$4b6o9b3o$3bo6bo10bo$2bo8bo$3b"
        "o6bo$4b6o!"
    )
    cues, script = directed(board)
    assert "It began with 6 gliders, and 6 gliders fly away; the rest is unchanged" in script
    assert len({(cue.top, cue.left, cue.rows) for cue in cues[5 * 30 :]}) == 1
    assert cues[-1].rows < 45
    assert max(b.generation - a.generation for a, b in pairwise(cues)) <= 3


def test_an_eater_is_said_to_leave_no_glider():
    board = conway.parse("2o$obo$2bo$2b2o!").place(conway.load("glider"), at=(-10, -10))
    assert run(cells_of(board), 60)[-1] == from_rle("2o$obo$2bo$2b2o!")
    assert "with 1 glider, and none is left; the rest is unchanged" in directed(board).script


@pytest.mark.parametrize(
    ("comments", "quoted"),
    [
        ("A small methuselah that was found in 1970.", "A small methuselah"),
        (
            "A pattern that J. Conway liked\n#C very much. It grows.",
            "A pattern that J. Conway liked very much",
        ),
        ("The best one until a better one was found in 1970.", None),
        ("A methuselah with {population} cells.", None),
        ("See https://example.org.", None),
        # LifeWiki has broken this line at a fixed width, inside a word.
        ("The only pattern that fits in a 5x5 box that exhibits infinite grow\n#C th.", None),
    ],
)
def test_the_files_description_is_quoted_whole_or_not_at_all(comments, quoted):
    text = f"#N Wing\n#O The class, May 10, 1999\n#C {comments}\nb2o$o2bo$bobo$2b2o!"
    script = directed(conway.parse(text)).script
    assert re.findall("“(.*)”", script) == [quoted] * bool(quoted)
    assert ("--title 'Wing, by The class' " in script) == bool(quoted)


def test_an_oscillator_needs_no_description():
    assert "“" not in directed(conway.parse("#C A period 2 oscillator.\nb3o$3o!")).script


def test_a_shape_that_comes_back_among_the_ruins_of_a_conduit_is_not_pointed_at():
    # Paul Callahan's PF35W turns a pi into another shape, which then destroys the conduit.
    board = conway.parse(
        "o9b2o$3o4b2o2bo$3bo2bo2b2o$2b2o3b2o2b3o$9bobo2bo$9bo3b2o$10bo$9b2o5$3b3o$5bo$3b3o9$2b2o$"
        "3bo$3o$o!"
    )
    assert "is back" not in directed(board).script


def test_one_piece_of_a_product_is_not_named_as_the_product():
    # Eight gliders make a mold, of period 4, on a pentadecathlon. A copy stands beside them.
    board = conway.parse(
        "5bobo$5b2o$6bo5bo$12bobo14bo4bo$12b2o13b2ob4ob2o$29bo4bo2$5b3o$7bo10bo$6bo9b2o$"
        "17b2o14bobo$36bo$32bo2bo$13b3o15bobobo$13bo5bo11bo2bo$3o11bo3b2o12b2o$2bo7bo7bobo$bo7b2o$"
        "9bobo!"
    )
    script = directed(board).script
    assert "It has made" not in script
    assert "2 pentadecathlons and 2 oscillators of period 4" in script


def test_a_quoted_description_and_a_slow_start_do_not_stand_still_for_over_four_seconds():
    # Two clocks, which become two gliders after only two generations.
    text = "#N Bi-clock\n#C A generator made of two clocks.\n2bo$2o$2b2o$bo3bo$3b2o$5b2o$4bo!"
    cues, script = directed(conway.parse(text))
    assert "“A generator" in script
    assert sum(cue.generation == 0 for cue in cues) <= 4 * 30
