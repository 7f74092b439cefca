"""`getframe` remembers parts of the last frame, and must still equal a full redraw."""

import matplotlib.pyplot as plt
import numpy as np
import pytest
from drawings import DRAWINGS, redrawn
from matplotlib import patheffects
from matplotlib.colors import LogNorm
from matplotlib.figure import Figure

from conway.matlab import getframe

CHANGES = [
    lambda axes, k: axes.images[0].set_data(np.random.default_rng(k).random((20, 30))),
    lambda axes, k: axes.images[0].set_data(np.arange(600).reshape(20, 30) % (k + 2)),
    lambda axes, k: axes.images[0].get_array().__setitem__(k % 20, 0),
    lambda axes, k: axes.images[0].set_data(np.where(np.eye(20, 30), np.nan, 0.3)),
    lambda axes, k: axes.images[0].set_interpolation(["nearest", "bilinear", "antialiased"][k % 3]),
    lambda axes, k: axes.images[0].set(cmap=["hot", "jet"][k % 2], clim=(0.1, 1 + k % 3)),
    lambda axes, k: axes.images[0].set_norm(LogNorm(0.01, 3)),
    lambda axes, k: axes.images[0].set_alpha([None, 0.5][k % 2]),
    lambda axes, k: axes.images[-1].set_visible(k % 2),
    lambda axes, k: axes.imshow(np.eye(20, 30, k % 9), alpha=[None, None, 0.4][k % 3]),
    lambda axes, k: axes.plot([0, 29], [k % 20, 3], "o-", label=f"$x^{{{k}}}$"),
    lambda axes, k: axes.set_title(rf"step {k} $\frac{{1}}{{2}}$", loc=["left", "center"][k % 2]),
    lambda axes, k: axes.set_xlabel(f"AVA {k}", color=f"C{k % 9}"),
    lambda axes, k: axes.set_ylabel("row\n" * (k % 3) + "y"),
    lambda axes, k: axes.yaxis.label.get_fontproperties().set_size(8 + k % 9),
    lambda axes, k: axes.xaxis.set_label_coords(0.3, -0.1 - k % 2 / 20),
    lambda axes, k: axes.set_xlim(k % 7, 29),
    lambda axes, k: axes.invert_yaxis(),
    lambda axes, k: axes.set_xscale(["symlog", "linear", "linear"][k % 3]),
    lambda axes, k: axes.set_aspect(["auto", "equal"][k % 2]),
    lambda axes, k: axes.grid(k % 2),
    lambda axes, k: axes.minorticks_on(),
    lambda axes, k: axes.locator_params(axis="y", nbins=2 + k % 5),
    lambda axes, k: axes.set_xticks([1, 5 + k % 9], ["a", str(k)]),
    lambda axes, k: axes.xaxis.set_major_formatter(lambda x, _: f"{x + len(axes.lines):g}"),
    lambda axes, k: axes.tick_params(labelsize=7 + k % 8, direction=["in", "out"][k % 2]),
    lambda axes, k: axes.xaxis.tick_top(),
    lambda axes, k: axes.get_yticklabels()[1].set_color(f"C{k % 9}"),
    lambda axes, k: axes.get_yticklabels()[1].set_path_effects(
        [patheffects.withStroke(linewidth=3)]
    ),
    lambda axes, k: axes.yaxis.majorTicks[1].tick1line.set_markersize(k % 12),
    lambda axes, k: axes.spines["left"].set_position(("outward", k % 9)),
    lambda axes, k: axes.spines["top"].set(color=f"C{k % 9}", bounds=(0, 9 + k % 9)),
    lambda axes, k: axes.set_facecolor(f"C{k % 9}"),
    lambda axes, k: axes.axis(["off", "on", "on"][k % 3]),
    lambda axes, k: axes.set_agg_filter([None, lambda pixels, _: (pixels[::-1], 0, 0)][k % 3 == 0]),
    lambda axes, k: axes.figure.set_facecolor(f"C{k % 9}"),
    lambda axes, k: axes.figure.set_size_inches(4 + k % 3 / 7, 3),
    lambda axes, k: axes.figure.set_dpi(60 + k % 2 * 15),
    lambda axes, k: axes.figure.align_ylabels(),
    lambda axes, k: axes.figure.axes[1].set_ylim(0, 10 ** (k % 6)),
    lambda axes, k: plt.rcParams.update({"axes.unicode_minus": k % 2 == 0, "path.snap": k % 3 > 0}),
]


def twin_figures():
    """Two equal figures. Only one is ever drawn in full, so that cannot help the other."""
    for _ in range(2):
        _, (axes, below) = plt.subplots(2, figsize=(4, 3), dpi=75, height_ratios=[5, 1])
        plt.colorbar(axes.imshow(np.eye(20, 30), interpolation="nearest"))
        below.set_ylabel("y")
        yield axes


def assert_same_after_random_changes(seed):
    random, (quick, full) = np.random.default_rng(seed), twin_figures()
    with plt.rc_context():
        for number in random.permutation(len(CHANGES))[:14]:
            k = int(random.integers(100))
            for axes in quick, full:
                CHANGES[number](axes, k)
            for _ in range(3):  # The third frame is the first that uses all that is remembered.
                assert np.array_equal(getframe(quick), redrawn(full.figure)), number


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("seed", range(8))
def test_random_changes(seed):
    assert_same_after_random_changes(seed)


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_a_matplotlib_without_the_private_names(monkeypatch):
    monkeypatch.setattr("conway._matlab.quick_drawing._INNER_RENDERER", "_gone")
    monkeypatch.setattr("conway._matlab.quick_drawing._ALIGNED_LABELS", "_gone")
    assert_same_after_random_changes(0)


@pytest.mark.parametrize("name", DRAWINGS)
def test_each_drawing(name):
    plt.figure(figsize=(4, 3), dpi=60)
    for k in 1, 2, 2, 2:
        DRAWINGS[name](k)
        frame = getframe()
    assert np.array_equal(frame, redrawn())


@pytest.mark.parametrize("shape", [(3, 5), (101, 77), (900, 1100)])
def test_images_of_any_size(shape):
    image = plt.imshow(np.zeros(shape), interpolation="nearest", origin="lower", vmin=0, vmax=1)
    for seed in range(3):
        image.set_data(np.random.default_rng(seed).random(shape))
        frame = getframe()
    assert np.array_equal(frame, redrawn())


def test_animated_artists_are_drawn():
    artists = [plt.imshow(np.eye(3)), *plt.plot([0, 2]), plt.figtext(0.1, 0.1, "t")]
    whole = redrawn()
    plt.setp(artists, animated=True)
    assert np.array_equal(getframe(), whole)
    assert all(artist.get_animated() for artist in artists)


def test_a_figure_by_its_number_and_one_that_pyplot_does_not_know():
    plt.figure(1).add_subplot(projection="polar").plot([0, 1])
    plt.figure(2)
    assert np.array_equal(getframe(1), redrawn(plt.figure(1)))
    own = Figure(layout="constrained")
    for figure in own, plt.figure(layout="constrained"):
        figure.add_subplot().plot([0, 1])
    canvas = own.canvas
    assert np.array_equal(getframe(own), redrawn())
    assert own.canvas is canvas
