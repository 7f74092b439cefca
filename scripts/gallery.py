"""Make the pictures in docs/gallery/ again, from the commands that docs/films.md shows."""

import re
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path

import imageio.v3 as iio

from conway.matlab import movie2avi

DOCS = Path(__file__).resolve().parent.parent / "docs"

gallery = (DOCS / "films.md").read_text(encoding="utf-8").partition("\n## Gallery\n")[2]
(DOCS / "gallery").mkdir(exist_ok=True)
for command in re.findall(r"(?m)^conway movie .*", gallery):
    subprocess.run([sys.executable, "-m", *shlex.split(command)], cwd=DOCS / "gallery", check=True)

# The lecture is too long to show whole, so this is a frame of every second.
with tempfile.TemporaryDirectory() as folder:
    film = f"film {DOCS.parent}/scripts/lecture.txt --resolution 640x360 --theme dark --no-grid"
    subprocess.run([sys.executable, "-m", "conway", *shlex.split(film), "-o", folder], check=True)
    frames = map(iio.imread, sorted(Path(folder).iterdir())[6::12])
    movie2avi(frames, DOCS / "gallery" / "lecture.gif", fps=3)

# Life in Life needs Golly's metapixel-galaxy.mc.gz, whose path is the one argument.
for galaxy in sys.argv[1:]:
    zoom = "--seconds 8 --fps 8 --theme dark --no-grid --zoom 60..fit --speed 8..100000 --hold 0.5"
    output = "--resolution 384x384", "--quality 70", f"-o {DOCS}/gallery/life-in-life.gif"
    command = shlex.split(" ".join([zoom, *output]))
    subprocess.run([sys.executable, "-m", "conway", "movie", galaxy, *command], check=True)
