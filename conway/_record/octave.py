"""Running a MATLAB file in the user's own GNU Octave. The `.m` files in `octave/` are its side."""

import os
import re
import shutil
import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from conway._decoding import to_text
from conway._errors import ConwayError
from conway._matlab.video_writer import UNCOMPRESSED, VideoWriter
from conway._record.process import Launch

_OUR_FILES = Path(__file__).with_suffix("")
_INSTALLED = {
    "win32": [
        ("ProgramFiles", "GNU Octave/Octave-*/mingw64/bin/octave.exe"),
        ("LOCALAPPDATA", "Programs/GNU Octave/Octave-*/mingw64/bin/octave.exe"),
        ("C:/", "Octave/Octave-*/mingw64/bin/octave.exe"),
    ],
    "darwin": [
        ("/Applications", "Octave*.app/Contents/Resources/usr/bin/octave"),
        ("/opt/homebrew", "bin/octave"),
        ("/usr/local", "bin/octave"),
    ],
}
"""For each system: a folder or the variable that names one, and where in it Octave may be."""
_OLD_SETTINGS = re.compile(rb"(?i)EraseMode|DoubleBuffer|BackingStore|Renderer|DrawMode")
_TAKE_SETTINGS = (
    "set",
    *(f"__go_{kind}__" for kind in ("figure", "axes", "line", "image", "patch", "surface", "text")),
)
_FUNCTION = re.compile(r"\s*function\b\s*(?:(?:\[[^]]*\]|\w+)\s*=\s*)?(\w+)")
_NOISE = re.compile(
    r"(?m)^(?:error: ignoring const|QStandardPaths|octave: (?:X11|disabling)|"
    r"warning: function .* shadows).*\n?"
)
_FILE_FOR_ANY_NAME = "conway_recorded_function"


def launch_of(
    script: Path, arguments: Sequence[str], folder: Path, environment: dict[str, str]
) -> Launch:
    """How to start Octave. All names go in variables, so that none is ever read as code."""
    command = [_program(), "--no-gui", "--quiet", "--no-history", str(_OUR_FILES / "conway_run.m")]
    if sys.platform == "linux" and not (
        environment.get("DISPLAY") or environment.get("WAYLAND_DISPLAY")
    ):
        if not shutil.which("xvfb-run"):
            raise ConwayError(
                "Octave needs a display; install a virtual one with `sudo apt install xvfb xauth`"
            )
        command = ["xvfb-run", "--auto-servernum", *command]
        environment |= {"TMPDIR": str(folder), "XDG_RUNTIME_DIR": str(folder)}
    (made := folder / "functions").mkdir()
    data = script.read_bytes()
    text = to_text(data)
    encoding = "utf-8" if data.decode(errors="ignore").encode() == data else "cp1250"
    functions = dict(_functions_in(text))
    main = ""
    if _is_a_function_file(text):
        main = (
            script.stem
            if re.fullmatch(r"[A-Za-z]\w*", script.stem, re.ASCII)
            else _FILE_FOR_ANY_NAME
        )
        functions = {} if main == script.stem else {main: text}
    for name, code in functions.items():
        (made / f"{name}.m").write_text(code, encoding, "replace")
    # Two of our additions cost time, so they are there only for the scripts that need them.
    files = filter(Path.is_file, script.parent.glob("*.m"))
    all_code = b"".join(map(Path.read_bytes, [script, *files]))
    if _OLD_SETTINGS.search(all_code):
        template = (_OUR_FILES / "conway_without_old_settings.txt").read_text()
        for name in _TAKE_SETTINGS:
            (made / f"{name}.m").write_text(template.replace("NAME", name))
    environment |= {f"CONWAY_ARGUMENT_{number}": each for number, each in enumerate(arguments, 1)}
    environment |= {
        "CONWAY_SCRIPT": str(script.absolute()),
        "CONWAY_FUNCTION": main,
        "CONWAY_ARGUMENTS": str(len(arguments)),
        "CONWAY_WATCHES_GIFS": "yes" * (b"imwrite" in all_code),
        "CONWAY_ENCODING": encoding,
        "CONWAY_PROCESS": str(os.getpid()),
    }
    return Launch(command, environment, "stderr")


def video_for(path: str, fps: str, quality: str, profile: str) -> VideoWriter:
    """The open video that a script has asked for. MATLAB's lossless profiles are all one to us."""
    is_lossless = profile.lower() not in ("", "mpeg-4", "motion jpeg avi")
    video = VideoWriter(path, UNCOMPRESSED if is_lossless else profile or None)
    video.FrameRate, video.Quality = fps, round(float(quality))
    video.open()
    return video


def explained(error: str, line: int, file: str) -> str:
    """Octave's error with its place, and with the spelling that works in both if we know one."""
    code = ""
    with suppress(OSError, IndexError):
        code = to_text(Path(file).read_bytes()).split("\n")[line - 1].strip() if line > 0 else ""
    place = f"{Path(file).name}, line {line}" if line > 0 else Path(file).name
    if re.search(
        r"indexed with \.|invalid use of a|in indexed assignment|scalar struct|dot name", error
    ):
        if setting := re.search(r"(\w[\w.()]*)\.([A-Za-z]+)\s*=\s*([^;%]+)", code):
            handle, name, value = setting.groups()
            spelling = f"set({handle}, '{name}', {value.strip()})"
            return f"{place}: Octave cannot run `{code}`; write {spelling}"
        if getting := re.search(r"(\w+)\.([A-Z]\w+)", code):
            return f"{place}: Octave cannot run `{code}`; write get({getting[1]}, '{getting[2]}')"
    if unknown := re.match(r"'(\w+)' undefined", error):
        package = re.search(r"belongs to the (\w+) package", error)
        advice = (
            f"install its package {package[1]}, and add the line `pkg load {package[1]}`"
            if package
            else "if it is a function of MATLAB, Octave lacks it"
        )
        return f"{place}: Octave does not know '{unknown[1]}'; {advice}"
    return f"{place}: {error.strip()}"


def without_noise(text: str) -> str:
    """What Octave prints as errors, less the lines that it prints whenever it has no window."""
    return _NOISE.sub("", text)


def _program() -> str:
    places = _INSTALLED.get(sys.platform, [])
    installed = [
        path for root, rest in places for path in Path(os.environ.get(root, root)).glob(rest)
    ]
    newest = max(installed, key=lambda path: path.stat().st_mtime, default=None)
    if program := shutil.which("octave") or newest:
        return str(program)
    raise ConwayError(
        "a .m file needs GNU Octave, which is free, and we did not find it; on Linux install it "
        "with `sudo apt install octave xvfb`, on macOS with `brew install octave`, and on Windows "
        "from octave.org"
    )


def _code_lines(text: str) -> list[str]:
    """The lines, with the comments made blank."""
    text = re.sub(
        r"(?ms)^\s*%\{\s*$.*?^\s*%\}\s*$", lambda block: "\n" * block[0].count("\n"), text
    )
    return ["" if line.lstrip().startswith(("%", "#")) else line for line in text.split("\n")]


def _is_a_function_file(text: str) -> bool:
    return bool(_FUNCTION.match(next((line for line in _code_lines(text) if line.strip()), "")))


def _functions_in(text: str) -> Iterator[tuple[str, str]]:
    """The name and the code of each function at the end of a script.

    Octave knows such a function only after it has passed it, and forgets it at `clear all`. So each
    gets a file of its own, with blank lines above it that keep the numbers of its lines.
    """
    lines = _code_lines(text)
    joined = [
        " ".join(lines[k : k + 9]).replace("...", " ") if "function" in line else ""
        for k, line in enumerate(lines)
    ]
    starts = [(k, found[1]) for k, line in enumerate(joined) if (found := _FUNCTION.match(line))]
    for (start, name), end in zip(starts, [*(k for k, _ in starts[1:]), len(lines)], strict=False):
        yield name, "\n" * start + "\n".join(lines[start:end]) + "\n"
