"""The words of an automatic film are true, and are taken from the file where it has them."""

from pathlib import Path

import pytest
from watching import watched

import conway


def toad(head):
    return watched(conway.parse(f"{head}\nb3o$3o!"))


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
        ("#N fontanna.rle", "Fontanna"),
        ("#N gliderGun.rle", "Glider gun"),
        ("#N dragon.rle", "Dragon"),
        ("#N transfer.rle", "Transfer"),
        ("#N gate-AND.rle", "Gate AND"),
        ("#N nick-gotts-2.mc", "Nick gotts 2"),
        ("#N żółw.rle", "Żółw"),
        ("#N 19-41.rle", "19-41"),
        ("#N my toad\n#C My Toad!", "my toad"),
        ("#C ---", "A pattern"),
    ],
)
def test_a_file_name_is_written_as_words(head, title):
    assert toad(head).shots[0].title == title


@pytest.mark.parametrize(
    ("line", "title"),
    [("19-41.rle", "Toad synthesis"), ("blinker.rle", "Blinker"), ("19-41", "19-41")],
)
def test_a_number_from_a_catalogue_gives_way_to_the_real_name_of_the_file(line, title):
    Path("toad_synth.rle").write_text(f"#N {line}\nx = 4, y = 2\nb3o$3o!")
    assert watched("toad_synth.rle").shots[0].title == title


@pytest.mark.parametrize(
    ("head", "caption"),
    [
        ("#O A class, 4 May 2015", "By A class, 4 May 2015."),
        ("#O A class <class@example.org>", "By A class."),
        (
            "#O Class A, 22 December 2017\n#O Class number two, 25 December 2017",
            "By Class A; Class number two.",
        ),
        ("#O Unknown", ""),
        ("#C It lives 31,082 steps at (3,100).", "“It lives 31082 steps at (3,100).”"),
        ("#Cthe small toad\n#Cits name", "“the small toad its name”"),
        ("#Conway liked it\n#Created in class", "“Conway liked it”"),
        ("#C Codd's small toad", "“Codd's small toad”"),
        ("#C Cis-boat on a toad", "“Cis-boat on a toad”"),
        ("#Classic small toad", "“Classic small toad”"),
        ("#C Discovered by Class Two's search program.", ""),
        (
            "#C Improvements by the class:\n#C A 4-glider synthesis 2x3",
            "“A 4-glider synthesis 2x3”",
        ),
        (
            "#C First seen in a soup, 1970\n#O The class",
            "By The class.  “First seen in a soup, 1970”",
        ),
        (
            "#C A pattern that J. Conway liked\n#C very much. It grows.",
            "“A pattern that J. Conway liked very much.”",
        ),
        ("#C An oscillator with {population} cells.", ""),
        (f"#C https://example.org/{'x' * 40}\n#C A small oscillator.", "“A small oscillator.”"),
        ("#C See https://example.org.", ""),
        ("#C A small oscillator, as described in", ""),
        ("#N The little toad\n#C The little toad.", ""),
        # LifeWiki breaks its lines at a fixed width, and sometimes inside a word.
        (
            "#C The only pattern that fits in a 5x5 box that exhibits infinite grow\n#C th.",
            "“The only pattern that fits in a 5x5 box that exhibits infinite growth.”",
        ),
    ],
)
def test_the_introduction_has_the_files_credit_and_its_description(head, caption):
    assert (toad(head).captions[0] or "") == caption


@pytest.mark.parametrize(
    ("grid", "words"),
    [("T8,8", "On this torus it repeats every 32 generations."), ("T0,8", "It is a spaceship")],
)
def test_a_ship_that_goes_round_is_not_called_an_oscillator(grid, words):
    film = watched(conway.parse(f"x = 3, y = 3, rule = B3/S23:{grid}\nbo$2bo$3o!"))
    assert film.last_words.startswith(words)


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("block", "These are 5 still lifes."),
        ("toad", "It repeats every 2 generations."),
        ("glider", "These are 5 spaceships, which move at c/4 diagonal."),
    ],
)
def test_a_collection_is_not_called_one_object(name, words):
    board = one = conway.load(name)
    for col in range(10, 50, 10):
        board = board.place(one, at=(0, col))
    assert watched(board).last_words == words


def test_a_glider_that_misses_a_beehive_gets_a_whole_sentence():
    board = (
        conway.load("glider")
        .replace(edges="open")
        .place(conway.parse("b2o$o2bo$b2o!"), at=(30, -9))
    )
    assert watched(board).last_words == "Nothing in it ever collides."


def test_a_gun_that_cannot_be_proved_is_not_said_to_move():
    film = watched(conway.load("gliderGun").replace(rule="LifeHistory"))
    assert not any(word in " ".join(film.captions) for word in ("mov", "c/", "puffer"))


def test_the_groups_that_are_counted_do_not_overlap():
    """A block is a still life too, so it must not be listed beside "a still life of 10 cells"."""
    board = conway.parse("2o$o!").replace(edges="open")
    named = watched(board.place(conway.parse("4o!"), at=(0, 12))).last_words
    assert named == "At generation 2 it has become a beehive and a block."
    snake = conway.parse("2o$o$bo$2bo$3bo$4bo$5bo$6bo$7bo$6b2o!")
    assert watched(board.place(snake, at=(0, 12))).last_words == "It comes to rest at generation 1."
