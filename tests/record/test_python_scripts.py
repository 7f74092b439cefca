"""`conway record` with Python scripts, and `conway.matlab.record`."""

import os
import signal
import time
from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np
import oracle
import pytest
from pictures import cells_in, decode, is_dark

import conway
from conway import matlab

START = """import matplotlib, numpy as np, time
matplotlib.use('TkAgg')
import matplotlib.pyplot as plt
"""
GREY = "def grey(k): return plt.imshow([[k]], cmap='gray', vmin=0, vmax=255)\n"
ANIMATED = "from matplotlib.animation import *\nfigure, image = plt.gcf(), grey(200)\n"
ANIMATED += "K = 0, 50, 100\n"
UPDATE = "lambda k: [image.set_data([[k]]), image][1:]"


def greys(name="f.apng"):
    """The grey in the middle of each frame."""
    return [int(frame[len(frame) // 2, frame.shape[1] // 2, 0]) for frame in decode(name)[0]]


def shade(*values):
    return [int(plt.get_cmap("gray")(value / 255, bytes=True)[0]) for value in values]


LOOPS = {
    "pause": "for k in 0, 50, 50, 100: grey(k); plt.pause(99)",
    "show": "for k in 0, 50, 100: grey(k); plt.colorbar(); plt.show()",
    "draw": "plt.ion()\nfor k in 0, 50, 100: plt.clf(); grey(k); plt.draw(); time.sleep(99)",
    "flush": "for k in 0, 50, 100: grey(k).figure.canvas.flush_events()",
    "new figures": "for k in 0, 50, 100: plt.figure(dpi=50 + k); grey(k); plt.pause(1)",
    "drawnow": "from conway.matlab import drawnow\nfor k in 0, 50, 100: grey(k); drawnow()",
    "animation": f"{ANIMATED}a = FuncAnimation(figure, {UPDATE}, K, blit=True)\nplt.show()",
    "artists": f"{ANIMATED}a = ArtistAnimation(figure, [[grey(k)] for k in K])\nplt.show()",
    "only saved": f"{ANIMATED}FuncAnimation(figure, {UPDATE}, [0, 50, 100]).save('own.mp4')",
    "two figures": "plt.figure(1); grey(9); plt.pause(1); plt.figure(2)\n"
    "for k in 0, 50, 100: grey(k); plt.pause(1)",
}


@pytest.mark.parametrize("kind", LOOPS)
def test_each_way_to_show_a_figure(record, kind):
    record(START + GREY + LOOPS[kind], "-o f.apng")
    assert greys() == shade(0, 50, 100)


def test_a_loop_that_never_clears_has_matplotlibs_own_frames(record):
    loop = "for k in range(5):\n plt.imshow(np.eye(9, k=k)); plt.title(k); plt.pause(1)"
    record(START + loop + "; plt.savefig(f'{k}.png')", "-o f.apng")
    own = [np.rint(plt.imread(f"{k}.png")[..., :3] * 255) for k in range(5)]
    assert np.array_equal(decode("f.apng")[0], own)


def test_an_endless_script_with_arguments_input_and_a_chosen_figure(record):
    code = "import sys\nprint(sys.argv[1:], input(), __name__)\nfor k in range(10**9):\n"
    code += " for number in 1, 2: plt.figure(number); grey(k * 10 * number); plt.pause(1)"
    result = record(START + GREY + code, "-n 3 --fps 20 --figure 2 -- -x 'a b'", typed="hi\n")
    assert result.stdout.startswith("['-x', 'a b'] hi __main__\ns.mp4: 3 frames at 20 fps")
    assert greys("s.mp4") == pytest.approx([0, 20, 40], abs=2)


def test_the_options_of_any_film(record):
    options = "-o f.apng -o s.png --panels 0,2 --hold 0.25 --fps 4"
    assert "a contact sheet of 2 frames" in record(START + GREY + LOOPS["pause"], options).stdout
    assert greys() == shade(0, 0, 50, 100, 100)
    assert "--cmap is for printed boards" in record(None, "--cmap hot", status=2).stderr


def test_a_script_that_saves_its_own_film_gets_just_that(record):
    code = "plt.rcParams['animation.ffmpeg_path'] = 'C:/ffmpeg.exe'\n" + LOOPS["only saved"]
    record(START + GREY + code + "\nplt.show()")
    assert sorted(os.listdir()) == ["own.mp4", "s.py"]  # noqa: PTH208
    assert greys("own.mp4") == pytest.approx([0, 50, 100], abs=3)


@pytest.mark.parametrize(
    ("ending", "words"),
    [
        ("1 / 0", 's.py", line 6, in <module>'),
        ("import os; os._exit(7)", "exit status 7"),
        ("plt.ginput()", "waits for a click or a key in ginput"),
    ],
)
def test_the_frames_before_a_failure_are_kept_beside_an_older_film(record, ending, words):
    Path("f.apng").write_text("older")
    result = record(START + GREY + LOOPS["pause"] + "\n" + ending, "-o f.apng", status=1)
    assert words in result.stderr
    assert "python_side" not in result.stderr
    assert (Path("f.apng").read_text(), greys("f-unfinished.apng")) == ("older", shade(0, 50, 100))


@pytest.mark.skipif(os.name != "posix", reason="it sends signals")
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_keeps_the_frames_and_ends_all_that_the_script_started(record, number):
    def stop(process):
        process.stdout.readline()
        process.send_signal(number)

    code = "\nimport subprocess\nsubprocess.Popen(['sleep', '99'])\nprint('now')\nwhile True: pass"
    record(START + GREY + LOOPS["pause"] + code, "-o f.apng", status=128 + number, meanwhile=stop)
    assert greys() == shade(0, 50, 100)


def test_a_script_that_shows_nothing(record):
    code = "for k in range(9): print('step', k); print(k / 7)"
    assert "showed nothing; a film can be made of" in record(code, status=1).stderr


def test_a_board_on_one_long_line_is_refused(record):
    code = "import time\nfor k in range(3): print('.#'[k % 2] + '.' * 2000); time.sleep(1)"
    assert "one long line" in record(code, status=1).stderr


def test_a_module_called_conway(record):
    Path("conway.py").write_text("values = 0, 50")
    record(
        START + GREY + "import conway\nfor k in conway.values: grey(k); plt.pause(1)", "-o f.apng"
    )
    assert greys() == shade(0, 50)
    code = (
        "# \u017c\u00f3\u0142w\nimport conway\ngrey(conway.load('glider').population); plt.show()"
    )
    record(START + GREY + code, "-o f.apng", name="conway.py", encoding="cp1250")
    assert greys() == shade(5)


def test_pygame(record):
    pytest.importorskip("pygame")
    code = """import pygame
screen, clock = pygame.display.set_mode((60, 50)), pygame.time.Clock()
while pygame.time.get_ticks() < 250_000:
    screen.fill([pygame.time.get_ticks() // 100_000 * 50] * 3)
    pygame.display.flip()
    clock.tick(0.1)
while pygame.event.wait().type != pygame.QUIT: pass"""
    assert "waits for a click or a key" in record(code, "-o f.apng").stderr
    assert greys() == [0, 50, 100]


SETS = oracle.run(oracle.cells_of(conway.Board.random(7, 9, seed=3)), 6, size=(7, 9))
RUN = [[[int((r, c) in cells) for c in range(9)] for r in range(7)] for cells in SETS]
PRINTING = {
    "cleared": "os.system('cls'); print(rows(' ', '#'))",
    "slept": "print(rows('. ', 'O ')); time.sleep(9)",
    "blank lines": "print(rows(' ', '*')); print()",
    "headings": "print(f'Generation {k}'); print(rows('-', 'X'))",
    "numpy": "print(np.array(A))",
    "lists": "print(*([' #'[c] for c in row] for row in A), '', sep='\\n')",
    "wide": "print('\\x1b[H' + rows('  ', '\\u2588\\u2588'))",
    "colours": "print('\\x1b[2J' + rows('\\x1b[40m  \\x1b[0m', '\\x1b[42m  \\x1b[0m'))",
    "border": "print('+---------+', *(f'|{r}|' for r in rows(' ', '@').split('\\n')), sep='\\n')",
}


@pytest.mark.parametrize("kind", PRINTING)
def test_printed_boards(record, kind):
    code = f"""import itertools, os, time, numpy as np
def rows(dead, alive): return '\\n'.join(''.join([dead, alive][c] for c in row) for row in A)
print('Welcome to Life')
for k, A in enumerate(itertools.cycle({RUN})): {PRINTING[kind]}"""
    assert "Welcome" in record(code, "-o f.apng -n 6 --theme paper --cell 2").stdout
    frames = decode("f.apng")[0]
    assert [cells_in(is_dark(frame), 2) for frame in frames] == SETS
    assert frames[0].shape == (14, 18, 3)


def test_an_endless_loop_that_has_settled_ends(record):
    code = (
        "import itertools\nfor k in itertools.count(): print('#.\\n..\\n' if k else '##\\n..\\n')"
    )
    assert "again and again" in record(code, "-o f.apng").stderr
    assert len(decode("f.apng")[0]) == 2


def test_a_block_of_ones_own_program():
    sleep, pause = time.sleep, plt.pause
    with matlab.record("f.apng", fps=20, iterations=3):
        for k in range(0, 10**9, 50):
            matlab.imshow(np.full((2, 2), k, np.uint8))
            matlab.pause(99), plt.pause(99), time.sleep(99)
    assert (greys(), time.sleep, plt.pause) == (shade(0, 50, 100), sleep, pause)
    with pytest.raises(ZeroDivisionError), matlab.record("f.apng"):
        matlab.drawnow(1 / (matlab.drawnow() or 0))
    assert (len(greys()), len(greys("f-unfinished.apng"))) == (3, 1)
    with pytest.raises(conway.ConwayError, match="showed nothing"), matlab.record("g.mp4"):
        pass
