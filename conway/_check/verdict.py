"""`Verdict`, the answer of `check`."""

import io
from pathlib import Path

import numpy as np

from conway._atomic import StrPath, path_text, write_bytes
from conway._check.causes import Cause
from conway._check.picture import draw
from conway._check.steps import Life, Step
from conway._errors import ConwayError

SUFFIXES = (".png", ".pdf", ".svg")


class Verdict:
    """Whether a Life is right, and if not, where it first goes wrong. `conway.check` makes one.

    It is true if every generation was right, and it prints as a few sentences.

    Example:
        verdict = conway.check(my_step)
        if not verdict:
            print(verdict)
            verdict.save("wrong.png")
    """

    def __init__(self, step: Step, life: Life, cause: Cause | None, remark: str) -> None:
        """`step` is the first wrong one, or any step if all are right. `remark` ends the text."""
        self._step, self._life, self._cause, self._remark = step, life, cause, remark
        self._right = life.next(step.before)
        wrong = np.argwhere(step.after != self._right).tolist()
        self._cells = tuple((row, col) for row, col in wrong)

    def __bool__(self) -> bool:
        return not self._cells

    @property
    def generation(self) -> int | None:
        """The first wrong generation, or `None`. The starting board is generation 0."""
        return None if self else self._step.generation

    @property
    def cells(self) -> tuple[tuple[int, int], ...]:
        """The wrong cells of that generation, as sorted (row, col) pairs."""
        return self._cells

    @property
    def cause(self) -> str | None:
        """`"in place"`, `"counts itself"`, `"neighbours"`, `"edges"`, `"rule"` or `None`."""
        return self._cause.name if self._cause else None

    def __repr__(self) -> str:
        if self:
            return f"Right. {self._remark}"
        explanation = self._cause.explanation if self._cause else self._without_a_cause()
        return "\n".join(filter(None, [self._first_wrong_cell(), explanation, self._remark]))

    def save(self, path: StrPath) -> None:
        """Draw the board before, yours and the right one, with the wrong cells marked.

        Parameters:
            path: A name that ends in `.png`, `.pdf` or `.svg`.
        """
        name = path_text(path)
        suffix = Path(name).suffix.lower()
        if suffix not in SUFFIXES:
            raise ConwayError(f"cannot write {name}: unknown suffix; use {', '.join(SUFFIXES)}")
        write_bytes(name, self._picture(suffix[1:]))

    def _repr_png_(self) -> bytes | None:
        """A notebook shows the picture, or only the text if all is right."""
        return None if self else self._picture("png")

    def _picture(self, format: str) -> bytes:
        from matplotlib import style

        file = io.BytesIO()
        with style.context("default"):  # The user's matplotlibrc is for their own figures.
            draw(self._step, self._right, self._cells, str(self)).savefig(file, format=format)
        return file.getvalue()

    def _first_wrong_cell(self) -> str:
        (before, after, generation), (row, col) = self._step, self._cells[0]
        count = int(self._life.counts(before)[row, col])
        should_have, did = {
            (0, 0): ("been born", "stayed dead"),
            (0, 1): ("stayed dead", "was born"),
            (1, 0): ("stayed alive", "died"),
            (1, 1): ("died", "stayed alive"),
        }[int(before[row, col]), int(after[row, col])]
        return (
            f"Generation {generation} is wrong in {_counted(len(self._cells), 'cell')}. "
            "Generations, rows and columns count from 0.\n"
            f"In generation {generation - 1}, the cell at ({row},{col}) was "
            f"{'alive' if before[row, col] else 'dead'} and had "
            f"{_counted(count, 'live neighbour')}. It should have {should_have}, but it {did}."
        )

    def _without_a_cause(self) -> str:
        rows, cols = self._right.shape
        is_outer = all(row in (0, rows - 1) or col in (0, cols - 1) for row, col in self._cells)
        return (
            "All wrong cells of this generation are in the outermost rows or columns. "
            * is_outer
            + "No single usual mistake explains the whole run; there may be more than one. "
            "Print what your program counts for this cell."
        )


def _counted(number: int, thing: str) -> str:
    return f"{number:,} {thing}{'s' * (number != 1)}"
