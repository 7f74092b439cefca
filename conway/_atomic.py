"""Writing files so that nothing is lost.

Each output is written beside its target and renamed into place, so a failure leaves the old file
whole. A file that the user made, and that we could not make again, is first copied.
"""

import filecmp
import os
import re
import shutil
import stat
import sys
import unicodedata
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

from conway._errors import ConwayError, OptionError, excerpt, note
from conway._stopping import cleaning_up_on_sigterm

StrPath = str | os.PathLike[str]

_CLAIM = ".conway.part"
"""The draft inside an existing folder. Its name is fixed, so that only one run can make it."""


class _DraftKeptError(ConwayError):
    """The work is finished, but could not be put in its place."""


def path_text(target: object) -> str:
    """A caller's output path as text. Anything else, such as an open file, is refused."""
    name = os.fspath(target) if isinstance(target, str | os.PathLike) else None
    if not isinstance(name, str) or "\0" in name:
        raise OptionError(f"expected the path of a file to write, not {excerpt(target)}")
    return name


@contextmanager
def writing(target: StrPath) -> Iterator[None]:
    """Report the system's errors as a failure to write `target`."""
    try:
        yield
    except OSError as error:
        raise _refusal(target, error.strerror or str(error)) from None


@contextmanager
def new_file(target: StrPath, is_precious: Callable[[Path], bool] | None = None) -> Iterator[Path]:
    """Gives an empty file, which replaces `target` if the block ends without an error.

    `is_precious` is asked about the old file, if there is one with other content. If it says yes,
    the old file is kept as `NAME.bak`, `NAME.bak2` and so on.
    """
    with _draft_file(target) as (draft, final):
        yield draft
        if not draft.exists():  # The caller has given it another name.
            return
        with suppress(OSError):  # There may be no old file, or no modes on this file system.
            shutil.copymode(final, draft)
        with _kept_on_failure(draft, target):
            if is_precious and _would_change(final, draft) and is_precious(final):
                copy = _copy_of(final)
                note(f"{os.fspath(target)} held something else, which is now in {copy.name}")
            draft.replace(final)


def always(_: Path) -> bool:
    """For `new_file`, where any old file may be the user's own work."""
    return True


def unless_it_begins_with(header: str) -> Callable[[Path], bool]:
    """For `new_file`, where we know our own kind of file by its first line."""

    def is_precious(old: Path) -> bool:
        with old.open("rb") as file:
            return file.read(len(header)) != header.encode()

    return is_precious


def _would_change(old: Path, new: Path) -> bool:
    return old.exists() and old.stat().st_size > 0 and not filecmp.cmp(old, new, shallow=False)


def _copy_of(file: Path) -> Path:
    """Copy the file to the first free name, unless an earlier copy holds the same."""
    for number in count(1):
        copy = file.with_name(f"{file.name}.bak{number if number > 1 else ''}")
        if not os.path.lexists(copy):
            copy.touch(_mode_like(file), exist_ok=False)
            shutil.copy2(file, copy)
            return copy
        if copy.is_file() and not copy.is_symlink() and filecmp.cmp(file, copy, shallow=False):
            return copy
    raise AssertionError


def _mode_like(old: Path) -> int:
    """The mode for a new file, so that it is never open to more people than the old one was."""
    return stat.S_IMODE(old.stat().st_mode) | 0o600 if old.exists() else 0o666


def require_writable(target: StrPath) -> None:
    """Refuse now a file that could not be written later. Nothing is changed."""
    with _draft_file(target):
        pass


@contextmanager
def _draft_file(target: StrPath) -> Iterator[tuple[Path, Path]]:
    """Gives an empty file beside `target`, and the real path of `target`."""
    with writing(target):
        final = _real_path(target)
        if final.is_dir():
            raise _refusal(target, "it is a folder")
        if final.exists() and not os.access(final, os.W_OK):
            raise _refusal(target, "it is read-only")
        with _discarded(final.with_name(f".conway-{_token()}.part{_suffix(target)}")) as draft:
            draft.touch(_mode_like(final), exist_ok=False)
            yield draft, final


@contextmanager
def new_folder(target: StrPath) -> Iterator[Path]:
    """Gives an empty folder, whose files become those of `target` if all goes well."""
    with writing(target):
        final = _real_path(target)
        if final.is_file():
            raise _refusal(target, "it is a file, and a name with no suffix means a folder")
        if final.exists():
            with _filling(final, target) as draft:
                yield draft
            return
        with _discarded(final.with_name(f".conway-{_token()}.part")) as draft:
            draft.mkdir()
            yield draft
            with _kept_on_failure(draft, target):
                draft.rename(final)  # This fails if another run has filled the folder meanwhile.


def write_bytes(
    target: StrPath, data: bytes, is_precious: Callable[[Path], bool] | None = None
) -> None:
    """Replace `target` with a file that holds `data`. `is_precious` is as for `new_file`."""
    with new_file(target, is_precious) as draft:
        draft.write_bytes(data)


def is_same_target(first: StrPath, second: StrPath) -> bool:
    """Whether two names would be one file, as `A.gif` and `a.gif` are on Windows and macOS."""
    with writing(first):
        one = _real_path(first)
    with writing(second):
        other = _real_path(second)
        if _folded(one.name) != _folded(other.name) or not one.parent.samefile(other.parent):
            return False
        if one.name == other.name:
            return True
        # It depends on the disk and not only on the system, so we try it there.
        with _discarded(one.with_name(f".conway-{_token()}.part")) as trial:
            trial.mkdir()
            (trial / one.name).touch()
            return (trial / other.name).exists()


def _folded(name: str) -> str:
    """The name without the differences that some disks ignore: case, and how accents are stored."""
    return unicodedata.normalize("NFD", name).casefold()


@contextmanager
def _filling(folder: Path, target: StrPath) -> Iterator[Path]:
    """A draft inside an existing folder, which stays: it may be someone's working directory."""
    _require_empty(folder, target)
    try:
        (folder / _CLAIM).mkdir()
    except FileExistsError:
        claim = Path(target, _CLAIM)
        raise _refusal(target, f"another run is filling it; if none is, delete {claim}") from None
    with _discarded(folder / _CLAIM) as draft:
        _require_empty(folder, target)  # Another run may have finished since we looked.
        yield draft
        with _kept_on_failure(draft, target):
            for file in sorted(draft.iterdir()):
                file.replace(folder / file.name)


def _require_empty(folder: Path, target: StrPath) -> None:
    if any(entry.name != _CLAIM for entry in folder.iterdir()):
        raise _refusal(target, "the folder is not empty")


@contextmanager
def _discarded(draft: Path) -> Iterator[Path]:
    """Deletes what is left of the draft afterwards, unless it is finished work that was kept."""
    is_kept = False
    with cleaning_up_on_sigterm():
        try:
            yield draft
        except _DraftKeptError as error:
            is_kept = True
            raise ConwayError(str(error)) from None
        finally:
            if not is_kept:
                shutil.rmtree(draft, ignore_errors=True)
                with suppress(OSError):
                    draft.unlink()


@contextmanager
def _kept_on_failure(draft: Path, target: StrPath) -> Iterator[None]:
    """If the last rename fails, as while a player holds the old film, says where the new one is."""
    try:
        yield
    except OSError as error:
        if not draft.exists():
            raise
        suffix = _suffix(target)
        stem = Path(target).name.removesuffix(suffix)[:40]
        with suppress(OSError):  # A name that shows in a listing, if it can be had.
            draft = draft.rename(draft.with_name(f"{stem}-{_token()}{suffix}"))
        reason = f"{error.strerror or error}; the finished work is kept as {draft}"
        raise _DraftKeptError(_refusal(target, reason)) from None


def _real_path(target: StrPath) -> Path:
    """Where `target` leads: to a file, a folder, or a free name in a folder."""
    given = Path(path_text(target))
    if sys.platform == "win32":
        _require_windows_name(given.name, target)
    if given.exists() and not (given.is_file() or given.is_dir()):
        kind = "a pipe" if given.is_fifo() else "a socket" if given.is_socket() else "a device"
        raise _refusal(target, f"it is {kind}, and output is put in place as a finished file")
    final = Path(os.path.realpath(given))
    if final.is_symlink():
        raise _refusal(target, "it is a link that leads back to itself")
    if final.parent.is_dir():
        return final
    if given.is_symlink():
        raise _refusal(target, f"it is a link to {final}, whose folder does not exist")
    if given.parent.exists():
        raise _refusal(target, f"{given.parent} is not a folder")
    raise _refusal(target, f"the folder {given.parent} does not exist")


def _require_windows_name(name: str, target: StrPath) -> None:
    """Refuse a name now that Windows would refuse only at the last rename, after all the work."""
    if forbidden := re.search(r'[<>:"|?*\x00-\x1f]', name):
        raise _refusal(target, f"Windows does not allow {forbidden[0]!r} in a name")
    if device := re.match(r"(?i)(con|prn|aux|nul|com[1-9]|lpt[1-9]) *(\.|$)", name):
        raise _refusal(target, f"Windows keeps the name {device[1]} for a device")


def _suffix(target: StrPath) -> str:
    """The ending by which other programs know the file's kind, such as `.mp4` or `.rle.gz`."""
    ending = re.search(r"(?i)\.\w{1,8}(\.gz)?$", Path(target).name)
    return ending[0] if ending else ""


def _token() -> str:
    return os.urandom(6).hex()


def _refusal(target: StrPath, reason: str) -> ConwayError:
    return ConwayError(f"cannot write {os.fspath(target)}: {reason}")
