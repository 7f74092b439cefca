"""`Spool`, a list that is kept in a temporary file, so that memory stays flat."""

import pickle
import tempfile
import weakref
import zlib
from array import array
from collections.abc import Iterable, Iterator
from typing import IO, Generic, Self, TypeVar

from conway import _limits
from conway._errors import ConwayError

Item = TypeVar("Item")


class Spool(Generic[Item]):
    """Keeps a copy of each item in the order in which they come, and gives any of them back.

    The file has no name, so the system removes it however the program ends.

    >>> spool = Spool()
    >>> spool.append([0, 1, 2])
    >>> spool[0]
    [0, 1, 2]
    """

    def __init__(self, *, compresses: bool = False) -> None:
        """Pictures are worth compressing. For most other things it would take too long."""
        self._file: IO[bytes] | None = None
        self._starts, self._compresses = array("q", [0]), compresses

    @classmethod
    def of(cls, items: Iterable[Item]) -> Self:
        spool = cls(compresses=True)
        for item in items:
            spool.append(item)
        return spool

    def __len__(self) -> int:
        return len(self._starts) - 1

    def __getitem__(self, index: int) -> Item:
        assert self._file is not None
        self._file.seek(self._starts[index])
        data = self._file.read(self._starts[index + 1] - self._starts[index])
        return pickle.loads(zlib.decompress(data) if self._compresses else data)  # type: ignore[no-any-return]

    def __iter__(self) -> Iterator[Item]:
        return map(self.__getitem__, range(len(self)))

    def append(self, item: Item) -> None:
        data = pickle.dumps(item, protocol=5)
        data = zlib.compress(data, 1) if self._compresses else data
        if self._starts[-1] + len(data) > _limits.SPOOL_BYTES:
            raise ConwayError(
                f"step {len(self):,} is over the limit of {_limits.SPOOL_BYTES / 2**30:g} GiB for "
                "a temporary file; film fewer steps, as with iterations"
            )
        try:
            if self._file is None:
                self._file = tempfile.TemporaryFile()  # noqa: SIM115 - it lives as long as we do
                # A video that was never closed is finished at exit, and still needs the file.
                weakref.finalize(self, self._file.close).atexit = False
            self._file.seek(self._starts[-1])
            self._file.write(data)
            self._file.flush()
        except OSError as error:
            folder = tempfile.gettempdir()
            raise ConwayError(f"cannot write to the folder {folder}: {error.strerror}") from None
        self._starts.append(self._starts[-1] + len(data))
