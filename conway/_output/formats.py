"""The video formats, and how ffmpeg is to write each."""

from fractions import Fraction
from typing import NamedTuple

from conway._errors import ConwayError, note
from conway._output.yuv import BT709, JPEG, ColourSpace

_LEVEL_BLOCKS, _LEVEL_BLOCKS_A_SECOND = 36_864, 983_040
"""What H.264 level 5.1 allows, in blocks of 16 x 16 pixels."""


class VideoFormat(NamedTuple):
    name: str
    arguments: str
    space: ColourSpace | None
    """`None` where the format stores a palette, and so keeps colours and size exactly."""
    fastest: int | None = None
    """Frames a second, where players set a lower limit than ours."""


VIDEO_FORMATS = {
    # Motion JPEG is what MATLAB reads on every platform.
    ".avi": VideoFormat("AVI", "-c:v mjpeg -q:v 2 -f avi", JPEG),
    # Life is hard edges with little motion to predict. x264's tools for natural video only cost
    # time here, and its smoothing ones blur the cells.
    ".mp4": VideoFormat(
        "MP4",
        "-c:v libx264 -preset veryfast -crf 18 -bf 0 -x264-params me=dia:weightp=0:scenecut=0:"
        "no-deblock=1:8x8dct=0:mbtree=0:rc-lookahead=0:aq-mode=0 -movflags +faststart -f mp4",
        BT709,
    ),
    ".webm": VideoFormat(
        "WebM",
        "-c:v libvpx-vp9 -crf 20 -b:v 0 -deadline realtime -cpu-used 7 -row-mt 1 "
        "-tune-content screen -f webm",
        BT709,
    ),
    ".gif": VideoFormat("GIF", "-c:v gif -loop 0 -f gif", None, fastest=50),
    ".apng": VideoFormat("APNG", "-c:v apng -plays 0 -f apng", None),
}


def check_rate(format: VideoFormat, fps: Fraction) -> None:
    if format.fastest and fps > format.fastest:
        raise ConwayError(
            f"{format.name} plays at {format.fastest} fps at most, not {float(fps):g}; "
            "lower --fps, or use .apng or .mp4"
        )


def note_playback_limits(
    name: str, format: VideoFormat, size: tuple[int, int], fps: Fraction
) -> None:
    """Say if common players will not show the file as it is."""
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
