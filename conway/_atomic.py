"""Write beside the target and rename into place, so that a failure leaves the old file whole."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from conway._errors import ConwayError

StrPath = str | os.PathLike[str]


@contextmanager
def writing(target: StrPath) -> Iterator[None]:
    """Report the system's errors as a failure to write `target`."""
    try:
        yield
    except OSError as error:
        raise _refusal(target, error.strerror or str(error)) from None


@contextmanager
def new_file(target: StrPath) -> Iterator[Path]:
    """Gives an empty file, which replaces `target` if the block ends without an error."""
    with writing(target):
        final = _real_path(target)
        if final.exists():
            if not final.is_file():
                raise _refusal(target, "it is a folder" if final.is_dir() else "it is a device")
            if not os.access(final, os.W_OK):
                raise _refusal(target, "it is read-only")
        draft = _draft_beside(final)
        try:
            draft.touch(exist_ok=False)
            yield draft
            if final.exists():
                with suppress(OSError):  # Some file systems have no modes.
                    shutil.copymode(final, draft)
            draft.replace(final)
        finally:
            with suppress(OSError):
                draft.unlink()


@contextmanager
def new_folder(target: StrPath) -> Iterator[Path]:
    """Gives an empty folder, whose files become those of `target` if all goes well."""
    with writing(target):
        final = _real_path(target)
        if final.exists() and not final.is_dir():
            raise _refusal(target, "it is a file, and a name with no suffix means a folder")
        if final.exists() and any(final.iterdir()):
            raise _refusal(target, "the folder is not empty")
        draft = _draft_beside(final)
        try:
            draft.mkdir()
            yield draft
            if final.exists():  # It may be someone's working directory, so it stays.
                for file in sorted(draft.iterdir()):
                    file.replace(final / file.name)
            else:
                draft.replace(final)
        finally:
            shutil.rmtree(draft, ignore_errors=True)


def write_bytes(target: StrPath, data: bytes) -> None:
    with new_file(target) as draft:
        draft.write_bytes(data)


def _real_path(target: StrPath) -> Path:
    final = Path(os.path.realpath(target))
    if not final.parent.is_dir():
        raise _refusal(target, f"the folder {Path(target).parent} does not exist")
    return final


def _draft_beside(final: Path) -> Path:
    return final.parent / f".conway-{os.urandom(6).hex()}.part"


def _refusal(target: StrPath, reason: str) -> ConwayError:
    return ConwayError(f"cannot write {os.fspath(target)}: {reason}")
