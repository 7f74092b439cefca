"""`Spool`, a list of arrays that is kept in a temporary file, so that memory stays flat."""

import tempfile
import weakref
import zlib
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from conway import _limits
from conway._errors import ConwayError


class _Entry(NamedTuple):
    start: int
    length: int
    shape: tuple[int, ...]
    dtype: np.dtype[Any]


class Spool:
    """Keeps arrays in the order in which they come, and gives any of them back.

    The file has no name, so the system removes it however the program ends.

    >>> spool = Spool()
    >>> spool.append(np.arange(3))
    >>> spool[0].tolist()
    [0, 1, 2]
    """

    def __init__(self) -> None:
        self._file = tempfile.TemporaryFile()  # noqa: SIM115 - it lives as long as the spool
        self._entries: list[_Entry] = []
        self._end = 0
        weakref.finalize(self, self._file.close).atexit = False  # A film may be finished at exit.

    def __len__(self) -> int:
        return len(self._entries)

    def __getitem__(self, index: int) -> NDArray[Any]:
        start, length, shape, dtype = self._entries[index]
        self._file.seek(start)
        data = self._file.read(length)
        data = zlib.decompress(data) if _packs_well(dtype) else data
        return np.frombuffer(data, dtype).reshape(shape)

    def __iter__(self) -> Iterator[NDArray[Any]]:
        return map(self.__getitem__, range(len(self)))

    def append(self, array: NDArray[Any]) -> None:
        data = zlib.compress(array.tobytes(), 1) if _packs_well(array.dtype) else array.tobytes()
        if self._end + len(data) > _limits.SPOOL_BYTES:
            raise ConwayError(
                f"over the limit of {_limits.SPOOL_BYTES // 2**30} GiB for a temporary file"
            )
        try:
            self._file.seek(self._end)
            self._file.write(data)
        except OSError as error:
            folder = tempfile.gettempdir()
            raise ConwayError(f"cannot write to the folder {folder}: {error.strerror}") from None
        self._entries.append(_Entry(self._end, len(data), array.shape, array.dtype))
        self._end += len(data)


def _packs_well(dtype: np.dtype[Any]) -> bool:
    """Pictures and states shrink many times over. Fractions would only take long to compress."""
    return dtype.kind != "f"
