"""Make the pictures in docs/gallery/ again.

Life in Life is made only if you give the path of Golly's metapixel-galaxy.mc.gz as the argument.
"""

import re
import runpy
import shlex
import subprocess
import sys
import tempfile
from contextlib import chdir
from pathlib import Path

import imageio.v3 as iio

from conway.matlab import movie2avi

SCRIPTS = Path(__file__).resolve().parent
DOCS = SCRIPTS.parent / "docs"
GALLERY = DOCS / "gallery"
AUTOMATIC_FILMS = {
    "acorn": "acorn --seconds 10",
    "gun": "gun:rot90 --title 'Gosper glider gun' --seconds 6",
    "collision": "glider@0,0 glider@0,21:fliplr --title 'A collision' --seconds 6",
}


def conway(words: str, *paths: str | Path) -> None:
    command = [sys.executable, "-m", "conway", *shlex.split(words), *paths]
    subprocess.run(command, cwd=GALLERY, check=True)


commands = (DOCS / "films.md").read_text(encoding="utf-8").partition("\n## Gallery\n")[2]
for words in re.findall(r"(?m)^conway (movie .*)", commands):
    conway(words)

with tempfile.TemporaryDirectory() as folder, chdir(folder):
    for name, words in AUTOMATIC_FILMS.items():
        conway(f"auto {words} --fps 6 --resolution 400x226 --quality 85 -o auto-{name}.gif")

    for name in "forest_fire", "epidemic", "heat_flow":
        movie = runpy.run_path(str(SCRIPTS / f"{name}.py"))["movie"]
        movie.save(GALLERY / f"{name}.gif", max_size="220kB")

    # The lecture is too long to show whole, so this is a frame of every second.
    frames = Path(folder, "frames")
    conway(
        "film --resolution 480x270 --theme activity --no-grid -o", frames, SCRIPTS / "lecture.txt"
    )
    movie2avi(map(iio.imread, sorted(frames.iterdir())[6::12]), GALLERY / "lecture.gif", fps=3)

for galaxy in sys.argv[1:]:
    zoom = "--seconds 8 --fps 6 --theme dark --no-grid --zoom 60..fit --speed 6..100000 --hold 0.5"
    output = "--resolution 320x320 --quality 62 -o life-in-life.gif"
    conway(f"movie {zoom} {output}", Path(galaxy).absolute())
