"""Population against generation, as a figure or as numbers."""

import io
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from conway._analysis.fate import find_fate
from conway._arguments import number_between, whole_number
from conway._atomic import new_file, unless_it_begins_with
from conway._errors import ConwayError
from conway._plan.timeline import DEFAULT_ITERATIONS, PROOF_TIME
from conway._progress import progress
from conway._public.board import Board, board_of, world_of
from conway._world.run import Run
from conway._world.sets import both
from conway._world.world import World

if TYPE_CHECKING:
    from matplotlib.axes import Axes

SUFFIXES = (".png", ".svg", ".pdf", ".csv")
_FAR = 10**12


class Headcount(NamedTuple):
    generation: int
    population: int
    births: int
    deaths: int


def plot_population(
    board: Board, *, iterations: int = DEFAULT_ITERATIONS, ax: "Axes | None" = None
) -> "Axes":
    """Plot the number of live cells in each generation, and return the matplotlib axes.

    A dashed line marks the generation at which the pattern settles.

    Args:
        board: The pattern to run.
        iterations: The number of generations to plot.
        ax: The axes to draw on. By default a new figure is made.

    Example:
        ax = conway.plot_population(conway.load("rPentomino"), iterations=1300)
        ax.figure.savefig("population.png")
    """
    from matplotlib.ticker import MaxNLocator

    iterations = whole_number(iterations, "iterations", 1)
    run = Run(world_of(board))
    generations, populations, _, _ = zip(*_headcounts(run, iterations), strict=True)
    fate = find_fate(run, run.origin, iterations + PROOF_TIME)
    if ax is None:
        import matplotlib.pyplot as plt

        _, ax = plt.subplots(layout="constrained")
    # An axis counts in floats, which cannot tell far generations apart.
    zero = generations[0] if abs(generations[0]) > _FAR else 0
    ax.plot(
        [each - zero for each in generations], populations, marker="o" if iterations == 1 else None
    )
    if fate.age is not None and fate.age < iterations:
        event = {"dies": "dies at", "settles": "settles at"}.get(fate.kind, f"{fate.kind} from")
        settled = generations[fate.age]
        label = f"{event} generation {settled}"
        ax.axvline(settled - zero, color="0.35", linestyle="--", linewidth=1, label=label)
        ax.legend()
    along = f"generations after {zero:,}" if zero else "generation"
    ax.set(xlabel=along, ylabel="population", title=f"Population under {board.rule}")
    ax.set_ylim(0, max(*populations, 1) * 1.08)
    for axis in ax.xaxis, ax.yaxis:
        axis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 5, 10]))
    ax.grid(alpha=0.3)
    return ax


def save_plot(world: World, iterations: int, name: str) -> None:
    """Write the plot as a picture, or its numbers as CSV."""
    number_between(iterations, "iterations", 1, 10**9)
    suffix = Path(name).suffix.lower()
    if suffix not in SUFFIXES:
        raise ConwayError(f"cannot write {name}: unknown suffix; use {', '.join(SUFFIXES)}")
    header = ",".join(Headcount._fields) + "\n"
    with new_file(name, unless_it_begins_with(header) if suffix == ".csv" else None) as draft:
        if suffix == ".csv":
            with draft.open("w", encoding="ascii", newline="") as file:
                file.write(header)
                file.writelines(
                    ",".join(map(str, row)) + "\n" for row in _headcounts(Run(world), iterations)
                )
        else:
            from matplotlib import style
            from matplotlib.figure import Figure

            picture = io.BytesIO()  # matplotlib's PDF writer cannot recover from a failed write.
            with style.context("default"):  # The user's matplotlibrc is for their own figures.
                figure = Figure(figsize=(8, 4.5), dpi=160, layout="constrained")
                plot_population(board_of(world), iterations=iterations, ax=figure.subplots())
                figure.savefig(picture, format=suffix[1:])
            draft.write_bytes(picture.getvalue())


def _headcounts(run: Run, iterations: int) -> Iterator[Headcount]:
    """Each generation's numbers. Births and deaths are those that made it; the first has none."""
    before, start = run.origin.cells, run.origin.generation
    with progress("counting", iterations) as tick:
        for later in run.through(range(start, start + iterations)):
            now = later.cells
            survivors = both(before, now).population
            births, deaths = now.population - survivors, before.population - survivors
            yield Headcount(later.generation, now.population, births, deaths)
            before = now
            tick()
