"""What the formats that other libraries read have in common."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np
from numpy.typing import NDArray

from conway import _limits
from conway._errors import ConwayError
from conway._files.pattern import Pattern
from conway._world.box import Box
from conway._world.sets import from_positions


@contextmanager
def parsing(what: str) -> Iterator[None]:
    """Report whatever a library raises as damage to the file; they raise errors of every kind."""
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except (ConwayError, ImportError):
        raise
    except Exception as error:
        detail = " ".join(str(error).split())[:100] or type(error).__name__
        raise ConwayError(f"this is not {what}, or it is damaged ({detail})") from None


def array_pattern(values: NDArray[Any], first: int) -> Pattern:
    """The pattern in a 2-D array of 0 and 1. Errors count its rows and columns from `first`."""
    _limits.check_area(*values.shape)
    wrong = (values != 0) & (values != 1)
    if wrong.any():
        row, col = divmod(int(wrong.argmax()), values.shape[1])
        raise _not_a_cell(row + first, col + first, values[row, col])
    return Pattern.of_array(np.not_equal(values, 0).view(np.uint8))


def sparse_pattern(
    rows: NDArray[Any], cols: NDArray[Any], values: NDArray[Any], shape: tuple[int, int]
) -> Pattern:
    """The pattern in MATLAB's sparse matrix, which lists only some cells, counting from 0."""
    _limits.check_population(len(values))
    _limits.check_positions(*shape)
    for index in ((values != 0) & (values != 1)).nonzero()[0][:1]:
        raise _not_a_cell(int(rows[index]) + 1, int(cols[index]) + 1, values[index])
    alive = values != 0
    return Pattern(
        from_positions((rows[alive].astype(np.int64), cols[alive].astype(np.int64))),
        Box(0, 0, *shape),
    )


def _not_a_cell(row: int, col: int, value: object) -> ConwayError:
    return ConwayError(f"row {row}, column {col}: {value} is not 0 or 1")
