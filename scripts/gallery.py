"""Make the pictures in docs/gallery/ again, from the commands that docs/films.md shows."""

import re
import shlex
import subprocess
import sys
from pathlib import Path

DOCS = Path(__file__).resolve().parent.parent / "docs"

gallery = (DOCS / "films.md").read_text(encoding="utf-8").partition("\n## Gallery\n")[2]
(DOCS / "gallery").mkdir(exist_ok=True)
for command in re.findall(r"(?m)^conway movie .*", gallery):
    subprocess.run([sys.executable, "-m", *shlex.split(command)], cwd=DOCS / "gallery", check=True)
