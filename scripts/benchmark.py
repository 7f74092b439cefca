"""Time each job beside its peer, check that both did the same work, and print the ratios.

Needs Linux and bgolly (Debian's `golly`). See docs/performance.md.
"""

import argparse
import compileall
import tempfile
from contextlib import chdir
from pathlib import Path

from benchmarks import (
    directing,
    director,
    drawing_names,
    engines,
    figures,
    films,
    jumps,
    recording,
    scale,
)

import conway

_GOLLY = Path("/usr/share/golly/Patterns")
_GOLLY_BREEDER = _GOLLY / "Life/Breeders/breeder.lif"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("jobs", nargs="*", help="the jobs to run; by default all")
    parser.add_argument("--runs", type=int, default=5, help="runs to take the median of")
    parser.add_argument("--breeder", type=Path, default=_GOLLY_BREEDER, help="a breeder's file")
    parser.add_argument("--patterns", type=Path, default=_GOLLY, help="a folder of real patterns")
    parser.add_argument("--rle", type=Path, help="a large RLE file, in place of a generated one")
    parser.add_argument(
        "--direct", type=Path, nargs="*", default=[_GOLLY / "Life/Guns"], help="folders for `auto`"
    )
    options = parser.parse_args()
    folders = [folder.absolute() for folder in options.direct]
    runs, breeder, rle = options.runs, options.breeder.absolute(), options.rle
    rle, patterns = rle and rle.absolute(), options.patterns.absolute()

    def galaxy() -> Path:
        return Path(next(patterns.rglob("metapixel-galaxy.*")))

    jobs = {
        "gun": lambda: films.gun(runs),
        "loop": lambda: figures.own_loop(runs),
        "panels": lambda: drawing_names.contract(runs),
        "names": lambda: drawing_names.every_name(runs),
        "passes": drawing_names.long_loops,
        "record": lambda: recording.scripts(runs),
        "field": lambda: figures.field(runs),
        "soup": lambda: films.soup(runs),
        "trails": lambda: films.trails(runs),
        "live": lambda: films.real_time(runs, breeder),
        "follow": lambda: directing.following(runs),
        "parts": lambda: directing.parts(runs),
        "zoom": lambda: directing.breeder_zoom(runs, breeder),
        "galaxy": lambda: directing.life_in_life(runs, galaxy()),
        "activity": lambda: directing.activity(runs, breeder, galaxy()),
        "auto": lambda: director.automatic_films(folders),
        "jumps": lambda: jumps.long_jumps(runs, patterns),
        "engines": lambda: engines.stepping(runs),
        "rules": lambda: engines.other_rules(runs),
        "load": lambda: engines.loading(runs, rle),
        "runs": scale.own_runs,
        "scale": scale.everything,
    }
    if unknown := set(options.jobs) - set(jobs):
        parser.error(f"no such job: {', '.join(unknown)}; there are {', '.join(jobs)}")
    compileall.compile_dir(Path(conway.__file__).parent, quiet=1)  # As installing it does.
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        for name in options.jobs or jobs:
            for line in jobs[name]():
                print(line, flush=True)


if __name__ == "__main__":
    main()
