"""The video formats, and how ffmpeg is to write each."""

import zlib
from collections.abc import Callable
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from conway._errors import ConwayError, note
from conway._frame import Frame
from conway._output.yuv import BT709, JPEG, ColourSpace

_LARGE_AVI = 20_000_000
_HD = 1280 * 720
_LEVEL_BLOCKS, _LEVEL_BLOCKS_A_SECOND = 36_864, 983_040
"""What H.264 level 5.1 allows, in blocks of 16 x 16 pixels."""


DEFAULT_QUALITY = 75
"""MATLAB's default. Without a quality, GIF and APNG keep every colour."""


class VideoFormat(NamedTuple):
    name: str
    arguments: Callable[[int, Frame], str] | None
    """What ffmpeg is told, for a quality from 1 to 100 and the first frame. `None` if we write
    it ourselves."""
    space: ColourSpace | None
    """`None` where the format keeps the colours and the size exactly."""
    with_sound: str | None = None
    """What ffmpeg is told in order to add a sound, if the format can hold one."""
    fastest: int | None = None
    """Frames a second, where players set a lower limit than ours."""


def _by_quality(quality: int, worst: float, usual: float, best: float) -> float:
    return float(np.interp(quality, (1, DEFAULT_QUALITY, 100), (worst, usual, best)))


def _motion_jpeg(quality: int, _: Frame) -> str:
    """JPEG's usual table blurs fine detail most, and cells are all fine detail: ours is level.

    Its first row and column, which hold straight lines, are in the steps that give the least
    error for the lab's film in 12 MB. Its grid lines are most of that file.
    """
    steps = np.full((8, 8), 13)
    steps[0], steps[:, 0] = (8, 17, 29, 17, 28, 22, 15, 9), (8, 8, 17, 11, 14, 11, 15, 8)
    scaled = np.rint(steps * _by_quality(quality, 8, 1, 0.25)).astype(int)
    scaled[0, 0] = 8  # ffmpeg has a step of its own for a block's mean.
    # At `-q:v 8` it takes the table as it is.
    return f"-c:v mjpeg -q:v 8 -intra_matrix {','.join(map(str, scaled.ravel()))} -f avi"


def _h264(quality: int, first: Frame) -> str:
    # Life is hard edges with little motion to predict. x264's tools for natural video only cost
    # time here, and its smoothing ones blur the cells.
    level = _by_quality(quality, 40, 18, 6)
    # Weighing each frame, and searching between pixels, take a third of the time. They can halve a
    # large file, but gain little on one that will be small anyway.
    is_light = quality == DEFAULT_QUALITY and _is_small_and_plain(first)
    effort = f"-qp {level:.0f} -subq 0" if is_light else f"-crf {level:g}"
    return (
        f"-c:v libx264 -preset veryfast {effort} -bf 0 "
        "-x264-params me=dia:weightp=0:scenecut=0:no-deblock=1:8x8dct=0:mbtree=0:rc-lookahead=0:"
        "aq-mode=0 -movflags +faststart -f mp4"
    )


def _is_small_and_plain(frame: Frame) -> bool:
    """Whether it is smaller than 720p, and mostly empty. A soup does not pack so tightly."""
    (width, height), pixels = frame.size, frame.pixels
    return width * height < _HD and 35 * len(zlib.compress(pixels.tobytes(), 1)) < pixels.size


def _vp9(quality: int, _: Frame) -> str:
    return (
        f"-c:v libvpx-vp9 -crf {_by_quality(quality, 63, 20, 4):.0f} -b:v 0 -deadline realtime "
        "-cpu-used 7 -row-mt 1 -tune-content screen -f webm"
    )


VIDEO_FORMATS = {
    # Motion JPEG is what MATLAB reads on every platform.
    ".avi": VideoFormat("AVI", _motion_jpeg, JPEG, "-c:a pcm_s16le -f avi"),
    ".mp4": VideoFormat("MP4", _h264, BT709, "-c:a aac -b:a 160k -movflags +faststart -f mp4"),
    ".webm": VideoFormat("WebM", _vp9, BT709, "-c:a libopus -b:a 128k -ar 48000 -f webm"),
    ".gif": VideoFormat("GIF", lambda *_: "-c:v gif -loop 0 -f gif", None, fastest=50),
    ".apng": VideoFormat("APNG", None, None),
}
UNCOMPRESSED_AVI = VideoFormat(
    "Uncompressed AVI", lambda *_: "-c:v rawvideo -pix_fmt bgr24 -f avi", None
)


def check_rate(format: VideoFormat, fps: Fraction) -> None:
    if format.fastest and fps > format.fastest:
        raise ConwayError(
            f"{format.name} plays at {format.fastest} fps at most, not {float(fps):g}; "
            "lower --fps, or use .apng or .mp4"
        )


def note_limits(
    name: str, format: VideoFormat, size: tuple[int, int], fps: Fraction, length: int
) -> None:
    """Say if common players will not show a file as it is, or if `length` bytes is a lot."""
    across, down = (-(-side // 16) for side in size)
    is_over_level = (
        across * down > _LEVEL_BLOCKS
        or across * down * fps > _LEVEL_BLOCKS_A_SECOND
        or max(across, down) ** 2 > 8 * _LEVEL_BLOCKS
    )
    if format.name == "MP4" and is_over_level:
        note(
            f"{name} is above H.264 level 5.1 (4k at 30 fps), so phones, televisions and slide "
            "programs may not play it; lower --resolution or --fps"
        )
    if format.name == "APNG" and fps >= 100:
        note(f"browsers slow an APNG of 100 fps or more, as {name} is; lower --fps, or use .mp4")
    if format.name == "AVI" and length > _LARGE_AVI:
        note(
            f"{name} is {length / 1e6:.0f} MB; for a smaller file write .mp4, "
            "or give --max-size 20MB, a lower --quality or --no-grid"
        )
