"""From a pattern to an MP4, as whole processes."""

import sys
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np

import conway
from benchmarks.encoder import encoder_alone
from benchmarks.measure import CONWAY, FFMPEG, grey_frames, medians, require, run, shape_of

_GUN = "movie gliderGun --board 50 --at 3,3 --fps 12 -n 200 -o gun.mp4"
_SOUP = "movie --random --seed 1 --board 270x480 --edges wrap --cell 4 -n 300 --fps 30"


def gun(runs: int) -> Iterator[str]:
    board = conway.Board.empty(50, 50).place(conway.load("gliderGun"), at=(3, 3))
    np.save("gun.npy", board.to_array())
    ours = [*CONWAY, *_GUN.split()]
    run(ours)
    _, height, width = shape_of("gun.mp4")
    script = Path(__file__).with_name("matplotlib_gun.py")
    peer = [sys.executable, str(script), "gun.npy", "peer.mp4", str(width), str(height)]
    require(int(run(peer)) == board.step(200).population, "the last population")
    require(shape_of("peer.mp4") == shape_of("gun.mp4") == (200, height, width), "the frames")
    we, they = medians(runs, lambda: run(ours), lambda: run(peer))
    yield f"gun: {we:.2f} s; matplotlib {they:.2f} s; {they / we:.1f}x faster (aim 13x)"


def soup(runs: int) -> Iterator[str]:
    board = conway.Board.random(270, 480, seed=1, edges="wrap")
    Path("soup.txt").write_text(
        "".join("".join(" *"[cell] for cell in row) + "\n" for row in board.to_array())
    )
    ours = [*CONWAY, *_SOUP.split(), "--theme", "paper", "-o", "soup.mp4"]
    life = "life=filename=soup.txt:rate=30:life_color=black:death_color=white"
    peer = [*FFMPEG, "-f", "lavfi", "-i", life, "-frames:v", "300", "-pix_fmt", "yuv420p"]
    peer += ["-vf", "scale=1920:1080:flags=neighbor", "-c:v", "libx264", "peer.mp4"]

    encode_only = _encoder_alone(board, "paper")
    we, they, limit = medians(runs, lambda: run(ours), lambda: run(peer), encode_only)
    for name in "soup.mp4", "peer.mp4", "limit.mp4":
        require(_right_frames(name, board) == 300, f"the cells in {name}")
    our_size, their_size = (Path(name).stat().st_size / 1e6 for name in ("soup.mp4", "peer.mp4"))
    yield f"soup: {we:.2f} s; ffmpeg's life {they:.2f} s; {they / we:.2f}x faster (aim 2x)"
    yield (
        f"soup: {our_size:.2f} MB; ffmpeg's life {their_size:.2f} MB; "
        f"{our_size / their_size:.2f}x the size (aim 1.5x at most); every cell right in both"
    )
    yield f"soup: the encoder alone {limit:.2f} s; {we / limit:.2f}x its time (aim 1.25x at most)"


def trails(runs: int) -> Iterator[str]:
    ours = [*CONWAY, *_SOUP.split(), "--theme", "trails", "-o", "trails.mp4"]
    encode_only = _encoder_alone(conway.Board.random(270, 480, seed=1, edges="wrap"), "trails")
    we, limit = medians(runs, lambda: run(ours), encode_only)
    require(shape_of("trails.mp4") == shape_of("limit.mp4") == (300, 1080, 1920), "the frames")
    yield f"trails: {we:.2f} s; the encoder alone {limit:.2f} s; {we / limit:.2f}x (aim 1.25x)"


def real_time(runs: int, breeder: Path) -> Iterator[str]:
    follow = "--camera follow --resolution 1080p -n 300 --fps 30"
    ours = [*CONWAY, "movie", str(breeder), *follow.split(), "-o", "live.mp4"]
    (seconds,) = medians(runs, lambda: run(ours))
    require(shape_of("live.mp4") == (300, 1080, 1920), "the frames")
    yield f"breeder, followed: {300 / seconds:.0f} frames a second at 1080p (aim 30)"


def _encoder_alone(board: conway.Board, theme: str) -> Callable[[], None]:
    return encoder_alone(conway.Movie(board, iterations=300, fps=30, theme=theme, cell=4))


def _right_frames(path: str, board: conway.Board) -> int:
    """Frames in which all 16 pixels of every cell are on the right side of mid-grey."""
    cells, right = board.to_array(), 0
    for frame in grey_frames(path):
        right += np.array_equal(frame < 128, cells.repeat(4, axis=0).repeat(4, axis=1))
        neighbours = conway.count_neighbours(cells, edges="wrap")
        cells = ((neighbours == 3) | ((neighbours == 2) & (cells == 1))).view(np.uint8)
    return right
