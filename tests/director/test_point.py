"""An automatic film shows the point of its pattern, names it, and ends there."""

import re
from itertools import groupby, pairwise, product

import numpy as np
import pytest
from oracle import from_rle
from pictures import decode
from watching import in_view, share_filled, watched

import conway

# The conduits are Dave Buckingham's R64, Stephen Silver's RF48H and Paul Callahan's PF35W.
R64 = "10b2o$10b2o5b2o$17b2o3$15b2o$15b2o$21b2o$21b2o4$bo$bobo$b3o$3bo!"
RF48H_WITH_A_MARK = "6bo18bo$6b2o17bo$5b2o18b3o$27bo2$b2o$o2bo$obo$bo!"
PF35W = (
    "o9b2o$3o4b2o2bo$3bo2bo2b2o$2b2o3b2o2b3o$9bobo2bo$9bo3b2o$10bo$9b2o5$3b3o$5bo$3b3o9$2b2o$"
    "3bo$3o$o!"
)
# Karel Suhajda's p15 bouncer with six gliders, from LifeWiki.
BOUNCER = (
    "53bo$52bo$52b3o6$45bo$45bobo$45b2o11$bo$2o$obo27bo$30bobo$30b2o4$8b2o$7b2o14bo$9bo12bo$2"
    "2b3o8$20b2o$4bo4bo6b2o2b2o$4b6o5bobo$4bo4bo6bo2$18b2o$18bo$4b6o9b3o$3bo6bo10bo$2bo8bo$3b"
    "o6bo$4b6o!"
)
HUSTLER = (
    "2$7bo4bo$5bobo2b2o$2b2o2b2o3b2o$3b2o$2bo$8b2o$8b2o2$8b4o$7bo4bobo$7bo3bob2o$4b2obo3bo$4b"
    "obo4bo$7b4o2$9b2o$9b2o$16bo$14b2o$6b2o3b2o2b2o$7b2o2bobo$6bo4bo!"
)
PUFFER_TRAIN = "3bo$4bo$o3bo$b4o4$o$b2o$2bo$2bo$bo3$3bo$4bo$o3bo$b4o!"


def two_gliders_that_make_a_block(distance=7):
    glider = conway.load("glider").replace(edges="open")
    return glider.place(glider.rotate(2), at=(distance, distance))


@pytest.mark.parametrize("turns", range(4))
@pytest.mark.parametrize(("rle", "delay"), [(R64, 64), (RF48H_WITH_A_MARK, 48)])
def test_a_conduit_ends_on_its_output_whether_that_is_marked_or_not(rle, delay, turns):
    film = watched(conway.parse(rle).rotate(turns))
    text, cells = film.pointed_at
    assert film.cues[-1].generation == delay
    assert (text, len(cells)) == ("output Herschel", 7)
    assert film.last_words.startswith(f"In {delay} generations")
    share_filled(cells | film.first, film.cues[-1])


def test_a_conduit_with_an_unknown_output_does_not_run_on_into_its_wreck():
    assert 25 < watched(conway.parse(PF35W)).cues[-1].generation < 60


@pytest.mark.parametrize("rle", [R64, RF48H_WITH_A_MARK, BOUNCER, "b2o$2o$bo!"])
def test_a_far_block_changes_nothing(rle):
    board = conway.parse(rle).replace(edges="open")
    films = watched(board), watched(board.place(conway.load("block"), at=(150, 400)))
    assert films[0].captions == films[1].captions
    # The two may be turned about different corners, so only the sizes of their views must agree.
    plain, with_block = ([(c.generation, c.rows, c.cols) for c in film.cues] for film in films)
    assert plain == with_block


def test_a_reflector_is_said_to_turn_its_gliders():
    film = watched(conway.parse(BOUNCER))
    assert film.last_words == "4 gliders are turned by 90 degrees, and the machine is unharmed."
    assert len(film.pointed_at[1]) == 5
    assert film.cues[-1].rows < 90


def test_a_converter_ends_on_the_glider_that_it_makes():
    # A century-to-glider converter from LifeWiki.
    film = watched(conway.parse("5b2o$5b2o19$bo$b2o$2o14bo$o13b3o$13bo$12bobo$13bo3$11b2o$11b2o!"))
    assert film.last_words.startswith("The century is changed into a glider")
    assert len(film.pointed_at[1]) == 5


def test_all_that_the_last_words_name_is_pointed_at():
    film = watched(conway.parse("6bo$5b2o$5bobo$3o$2bo$bo$5bo$4b2o$4bobo!"))
    assert film.last_words == "3 gliders make a block and a glider."
    assert len(film.pointed_at[1]) == 4 + 5


@pytest.mark.parametrize("distance", range(15, 35, 2))
def test_every_glider_that_takes_part_is_counted(distance):
    # The ship that they make flies over a place where one of the gliders would have been.
    # The far pair only changes how long the run is watched.
    board = conway.parse("5bobo$bo3b2o$2bo3bo$3o$5b3o$5bo$6bo!")
    film = watched(board.place(two_gliders_that_make_a_block(distance), at=(90, 90)))
    assert film.last_words == "3 gliders make a lightweight spaceship."


def test_gliders_that_hit_one_object_from_both_sides_are_one_step():
    # A part of the synthesis of hustler II, from LifeWiki.
    assert watched(conway.parse(HUSTLER)).last_words.startswith("6 gliders turn")


def test_blinkers_that_stand_close_together_are_named():
    glider = conway.load("glider").replace(edges="open")
    film = watched(glider.place(conway.parse("bo$o$3o!"), at=(0, 21)))
    assert film.last_words == "2 gliders make 6 blinkers."


def test_an_eater_is_said_to_eat():
    board = conway.parse("2o$obo$2bo$2b2o!").place(conway.load("glider"), at=(-10, -10))
    film = watched(board)
    assert len(film.cells(film.cues[-1].generation)) == len(from_rle("2o$obo$2bo$2b2o!"))
    assert film.last_words.startswith("The glider is eaten")


@pytest.mark.parametrize("distance", [7, 107])
def test_a_synthesis_ends_close_to_its_product(distance):
    film = watched(two_gliders_that_make_a_block(distance))
    text, cells = film.pointed_at
    assert (film.last_words, text, len(cells)) == ("2 gliders make a block.", "block", 4)
    share_filled(cells, film.cues[-1])
    assert film.cues[-1].rows < 25


def test_the_wait_for_far_gliders_is_quick_and_their_collision_is_slow():
    film = watched(two_gliders_that_make_a_block(107))
    meeting = next(age for age in range(190, 230) if len(film.cells(age)) != 10)
    flight, crash = (
        sum(0 <= cue.generation - age < 8 for cue in film.cues) for age in (meeting // 2, meeting)
    )
    assert crash > 3 * flight


def test_reactions_that_lie_far_apart_are_seen_one_after_another():
    board = step = two_gliders_that_make_a_block()
    for at in (0, 120), (90, 60):
        board = board.place(step, at=at)
    cues = watched(board).cues
    assert max(cue.rows for cue in cues) < 40
    assert sum(later.generation < cue.generation for cue, later in pairwise(cues)) == 2


def test_what_is_left_over_does_not_hide_the_product():
    # The synthesis of the caaba by Martin Grant and Jeremy Tan, from LifeWiki.
    board = conway.parse(
        "65bo$65bobo$bo63b2o$2bo$3o79bo$82bobo$82b2o3$78b3o2$76bo5bo$29bo8bo37bo5bo$30b2o4b2o38bo"
        "5bo$29b2o6b2o$78b3o$31bo18bo$31b2o7bo8bobo$30bobo7bo8bobo$40bo9bo2$16bo19b3o3b3o$17b2o72"
        "b2o13b2o$16b2o22bo50bobo12bobo$40bo47b2obobo9b2obobo$40bo47bo2bob2o8bo2bob2o$15b2o74bobo"
        "12bobo$16b2o72bo2bo11bo2bo$15bo75b2o13b2o12$62b2o$62bobo$62bo!"
    )
    text, cells = watched(board).pointed_at
    assert text == "oscillator of period 2"
    assert len(cells) in (18, 20)


def test_a_methuselah_is_slow_at_both_ends_and_ends_on_its_last_reaction():
    film = watched("rPentomino")
    frames = [sum(0 <= c.generation - age < 20 for c in film.cues) for age in (1, 600, 1080)]
    assert min(frames[0], frames[2]) > 5 * frames[1]
    assert film.cues[-1].generation == 1103
    assert film.last_words == "It settles at generation 1103."
    changing = in_view(film.cells(1100) ^ film.cells(1102), film.cues[-1])
    assert changing
    assert film.cues[-1].rows < 120


def test_a_pattern_that_dies_ends_as_soon_as_its_trail_has_faded():
    film = watched("dieHard")
    assert (film.cues[-1].generation, film.last_words) == (138, "It dies out at generation 130.")
    conway.auto(conway.load("dieHard"), fps=2, resolution="320x180").save("f.apng")
    assert len(np.unique(decode("f.apng")[0][-1][:120].reshape(-1, 3), axis=0)) <= 2


def test_an_oscillator_is_shown_for_whole_periods_with_no_generation_left_out():
    film = watched("pentadecathlon")
    assert film.cues[-1].generation % 15 == 0
    assert {later.generation - cue.generation for cue, later in pairwise(film.cues)} == {0, 1}
    assert film.last_words == "It repeats every 15 generations."


@pytest.mark.parametrize("name", ["glider", "lwss"])
def test_a_ship_is_seen_to_cross_the_frame(name):
    film = watched(name)
    places = []
    for cue in film.cues[len(film.cues) // 2], film.cues[-1]:
        cells = film.cells(cue.generation)
        assert share_filled(cells, cue) > 0.1
        places.append(complex(min(cells)[0] - cue.top, min(cells)[1] - cue.left) / cue.rows)
    assert abs(places[1] - places[0]) > 0.25
    assert film.last_words.startswith("It is a spaceship of period 4, moving at c/")


def test_a_fleet_that_is_too_large_to_count_is_not_called_one_ship():
    fleet = np.tile(np.pad(conway.load("glider").to_array(), 3), (30, 30))
    board = conway.Board(fleet, edges="open")
    assert watched(board).last_words == "All of it moves at c/4 diagonal."


def test_a_gun_is_seen_close_and_then_with_its_stream():
    film = watched("gliderGun")
    assert share_filled(film.first, film.cues[0]) > 0.7
    assert len(in_view(film.cells(film.cues[-1].generation), film.cues[-1])) > 36 + 2 * 5
    assert film.last_words == "This gun fires a glider every 30 generations."


def test_a_large_gun_ends_close_to_the_place_where_its_gliders_leave():
    board, gun = conway.Board.empty(1, 1, edges="open"), conway.load("gliderGun")
    for number in range(5):
        board = board.place(gun, at=(0, 60 * number))
    film = watched(board)
    text, cells = film.pointed_at
    assert (text, film.cues[-1].rows < 150) == ("output", True)
    assert 20 <= len(cells) <= 60, "a few gliders, and little of the gun"


def test_a_puffer_is_shown_with_its_trail():
    film = watched(conway.parse(PUFFER_TRAIN))
    last = film.cues[-1]
    assert last.cols > 0.4 * last.generation > 3 * film.cues[0].cols
    assert last.rows <= 720 / 2, "a cell should still be two pixels wide"


def test_a_reflector_that_breaks_up_without_its_stream_is_not_called_unharmed():
    # A p23 reflector from LifeWiki.
    board = conway.parse(
        "34bo$33bobo$34bo4$25bo$23b3o6b3o$22bo8bo3bo$22b2o6bo5bo$30bo5bo$19b3o8bo5bo$11bo6bo3bo8b"
        "o3bo2b2o$10bobo4bo5bo4bo3b3o3bobo$11bo5bo5bo3bobo10bo$17bo5bo3bobo10b2o$18bo3bo5bo$19b3o"
        "10b2o$24b2o5bo2bo$23bo2bo5b2o$24b2o10b3o$4b2o23bo5bo3bo$3b2o11b2o10bobo3bo5bo$5bo11bo10b"
        "obo3bo5bo5bo$17bobo3b3o3bo4bo5bo4bobo$18b2o2bo3bo8bo3bo6bo$21bo5bo8b3o$9b3o9bo5bo$9bo11b"
        "o5bo6b2o$10bo11bo3bo8bo$23b3o6b3o$32bo$16bo$15b2o$15bobo2$24bo$23bobo$18b2o3b2o$19b2o6b2"
        "o$18bo8bobo$22b2o5bo$22b2o5b2o2$12b3o$14bo$13bo3$7bo$7b2o$6bobo4$b2o$obo$2bo!"
    )
    assert watched(board).last_words.startswith("It settles at generation 252")


def test_a_figure_is_given_the_time_to_form():
    # Daniel R. Collazo's builder of Sierpinski triangles.
    film = watched(conway.parse("b2o$obo$b2o!").replace(rule="B3/S23-a4ei6"))
    assert film.cues[-1].generation > 1000


def test_growth_is_seen_to_grow():
    film = watched(conway.parse("2o!").replace(rule="B1/S012345678"))
    shares = [2 * cue.generation / cue.rows for cue in film.cues]
    assert shares[-1] > 1.3 * min(shares[len(shares) // 2 :])
    assert film.last_words == "So far its population grows with the square of time."


def test_a_tall_pattern_is_turned_to_lie_along_the_frame():
    column = conway.parse("3o4$" * 12 + "!")
    film = watched(column)
    assert share_filled(film.first, film.cues[0]) > 0.7
    assert film.cues[0].rows < column.bounds.rows
    assert watched(column, resolution="360x640").cues[0].cols < column.bounds.rows


def test_a_large_pattern_is_also_seen_closely():
    board, pulsar = conway.Board.empty(1, 1, edges="open"), conway.load("pulsar")
    for at in product(range(0, 400, 20), range(0, 600, 20)):
        board = board.place(pulsar, at=at)
    film = watched(board.place(conway.load("pentadecathlon"), at=(-20, 0)))
    assert share_filled(film.first, film.cues[0]) > 0.6
    assert sum(cue.rows < film.cues[0].rows / 3 for cue in film.cues) > 2 * 30


@pytest.mark.parametrize("name", ["block", "pulsar", "lwss", "gliderGun", "dieHard", "acorn"])
def test_what_every_film_promises(name):
    film = watched(name)
    assert 4 * 30 <= len(film.cues) <= 60 * 30
    assert {cue.generation for cue in film.cues[:30]} == {0}
    assert name == "block" or film.cues[2 * 30].generation > 0
    assert share_filled(film.first, film.cues[0]) > 0.1
    stays = groupby((cue.generation, cue.top, cue.left, cue.rows) for cue in film.cues)
    assert max(len(list(frames)) for _, frames in stays) <= 4 * 30
    assert re.fullmatch(r"[A-Z].*\.", film.last_words)
    assert "cells" not in film.last_words
    assert not any(re.search(r"\d,\d", caption or "") for caption in film.captions)


def test_the_user_may_choose_the_end():
    film = watched("acorn", end=300)
    assert film.cues[-1].generation == 300
    assert "settles" not in film.last_words


def test_a_ship_stays_in_view_until_the_end_that_the_user_chose():
    film = watched("glider", end=1000)
    assert film.cues[-1].generation == 1000
    for cue in film.cues[::20]:
        assert len(in_view(film.cells(cue.generation), cue)) == 5
    assert film.last_words.startswith("It is a spaceship")


def test_what_was_proved_before_the_chosen_end_is_said():
    assert watched("dieHard", end=500).last_words == "It dies out at generation 130."
    assert watched("gliderGun", end=900).last_words.startswith("This gun fires a glider")


def test_the_last_words_of_a_short_film_can_be_read():
    assert watched(conway.parse(R64), seconds=5).shots[-1].seconds > 1.5


def test_ash_is_not_framed_for_the_gliders_that_have_left_it():
    film = watched("rPentomino", start=2000)
    assert max(cue.rows for cue in film.cues) < 120
    assert film.last_words == "Nothing in it collides any more."


def test_the_view_shows_as_much_of_a_board_as_it_can():
    board = conway.Board.empty(50, 200, edges="wrap").place(conway.load("pulsar"), at=(1, 1))
    assert {(round(cue.top), round(cue.left)) for cue in watched(board).cues} == {(0, 0)}


def test_a_drawing_beside_a_synthesis_is_left_out(cli):
    step = two_gliders_that_make_a_block()
    board = step.place(conway.load("beehive"), at=(3, 17))
    assert watched(board).first == watched(step).first
    film = conway.auto(board.rotate(1), fps=2, resolution="180x320")
    film.save("direct.apng", "f.txt")
    cli("film f.txt --fps 2 --resolution 180x320 -o script.apng")
    assert np.array_equal(decode("direct.apng")[0], decode("script.apng")[0])


@pytest.mark.parametrize(("seconds", "fps"), [(5, 30), (45, 12), (7.5, 24)])
def test_the_user_may_choose_the_length(seconds, fps):
    cues = watched("dieHard", seconds=seconds, fps=fps).cues
    assert len(cues) == seconds * fps
    assert (cues[fps - 1].generation, cues[-1].generation) == (0, 138)


@pytest.mark.parametrize(
    ("board", "options", "message"),
    [
        (conway.Board.empty(5, 5), {}, "no live cells"),
        (conway.load("glider"), {"seconds": 0}, "is no frame"),
        (conway.load("rPentomino"), {"fps": 0.05}, "too few frames"),
        (conway.load("glider"), {"zoom": 3}, "takes no zoom; it takes seconds"),
        (conway.load("glider"), {"start": 9, "end": 4}, "begins at generation 9"),
    ],
)
def test_refusals(board, options, message):
    with pytest.raises(conway.ConwayError, match=message):
        conway.auto(board, **options)
