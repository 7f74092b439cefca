"""`conway record`, beside the script's own way to a film. All are whole commands."""

import sys
from collections.abc import Iterator
from pathlib import Path

from benchmarks.measure import CONWAY, FFMPEG, medians, require, run, shape_of
from benchmarks.scale import compared, cost

_START = """
import sys, numpy as np, matplotlib.pyplot as plt
x = np.linspace(-5, 5, 100)
def wave(k): return np.cos(2 * np.hypot(x, x[:, None]) - k / 9)
"""
_PILING = "for k in range(10**9): plt.imshow(wave(k)); plt.title(k); plt.pause(0.01)"
_ANIMATION = """
from matplotlib.animation import FuncAnimation
image = plt.imshow(wave(0))
plt.colorbar()
film = FuncAnimation(plt.gcf(), lambda k: image.set_data(wave(k)), int(sys.argv[1]))
if sys.argv[2:]:
    plt.rcParams["animation.ffmpeg_path"] = sys.argv[2]
    film.save("peer.mp4", fps=12)
else:
    plt.show()
"""
_MATLAB = """[x, y] = meshgrid(linspace(-5, 5, 100));
for k = 1:100
  imagesc(cos(2 * hypot(x, y) - k / 9)); title(num2str(k)); {}
end
"""


def scripts(runs: int) -> Iterator[str]:
    Path("piling.py").write_text(_START + _PILING)
    costs = [cost(f"record piling.py -q -o f.mp4 -n {count}") for count in (30, 300)]
    yield f"a loop that never clears, 30 and 300 frames: {compared(*costs)} (aim 12x)"

    Path("animation.py").write_text(_START + _ANIMATION)
    we, they = medians(
        runs,
        lambda: run([*CONWAY, "record", "animation.py", "-o", "f.mp4", "--", "500"]),
        lambda: run([sys.executable, "animation.py", "500", FFMPEG[0]]),
    )
    require(shape_of("f.mp4") == shape_of("peer.mp4") == (500, 480, 640), "the frames")
    yield f"FuncAnimation, 500 frames: {we:.2f} s; its save {they:.2f} s; {they / we:.1f}x (aim 4x)"
    costs = [cost(f"record animation.py -q -o f.mp4 -- {count}") for count in (300, 3000)]
    yield f"the same, 300 and 3,000 frames: {compared(*costs)} (aim: flat memory)"

    Path("shown.m").write_text(_MATLAB.format("drawnow;"))
    Path("grabbed.m").write_text(_MATLAB.format("F = getframe(gcf);"))
    we, they = medians(
        runs,
        lambda: run([*CONWAY, "record", "shown.m", "-o", "f.mp4"]),
        lambda: run(["xvfb-run", "-a", "octave", "--no-gui", "-q", "grabbed.m"]),
    )
    require(shape_of("f.mp4")[0] == 100, "the frames")
    yield f"MATLAB, 100 frames: {we:.2f} s; Octave alone {they:.2f} s; {we / they:.2f}x (aim 1.2x)"
