"""MATLAB's drawing names have MATLAB's meaning."""

import gc

import matplotlib.pyplot as plt
import numpy as np
import pytest
from drawings import DRAWINGS, X, wave
from pictures import decode
from PIL import Image
from scipy.ndimage import binary_erosion
from scipy.sparse import eye_array

from conway import ConwayError
from conway import matlab as m

RED, GREEN, BLUE, WHITE, BLACK = [255, 0, 0], [0, 255, 0], [0, 0, 255], [255] * 3, [0] * 3


def colours_at(*points):
    frame = m.getframe()
    return [
        frame[len(frame) - int(y), int(x)].tolist() for x, y in m.gca().transData.transform(points)
    ]


def along_a_row(count):
    return colours_at(*((col, 0) for col in range(count)))


@pytest.mark.parametrize("seed", range(3))
def test_a_pass_gives_the_picture_that_it_would_in_a_new_figure(seed):
    for name in np.random.default_rng(seed).permutation(list(DRAWINGS)):
        frames = []
        for number in 1, 2:
            m.figure(number).set_dpi(50)
            m.subplot(1, 2, 1)
            DRAWINGS[name](seed)
            m.subplot(1, 2, 2)
            m.plot(X)
            frames.append(m.getframe())
        assert np.array_equal(*frames), name
        assert len(m.figure(1).axes) == len(m.figure(2).axes) <= 3
        plt.close(2)


def test_a_long_loop_piles_nothing_up():
    counts = []
    for k in range(40):
        for panel, name in enumerate(["contract", "surf", "dressed"], 1):
            m.subplot(1, 3, panel)
            DRAWINGS[name](k)
        if k in (9, 39):
            gc.collect()
            counts.append(sum(isinstance(each, plt.Artist) for each in gc.get_objects()))
    assert counts[0] >= counts[1]
    assert len(m.gcf().axes) == 5


def test_hold_and_cla():
    m.plot([0, 1]), m.title("kept"), m.hold("on")
    second = m.plot([5, 9.5])
    assert (len(m.gca().lines), m.ylim(), second.get_color()) == (2, (0, 10), "#d95319")
    m.xlim([0, 4]), m.cla(), m.plot([1, 2]), m.plot([2, 3])
    assert (len(m.gca().lines), m.gca().get_title(), m.xlim()) == (2, "kept", (0, 4))
    m.hold(), m.plot([1, 2])
    assert (len(m.gca().lines), m.gca().get_title(), m.xlim()) == (1, "", (0, 1))


def test_subplot_returns_to_its_axes_and_removes_those_in_the_way():
    m.plot([1, 2])
    left, right = m.subplot(2, 2, 1), m.subplot(222)
    m.imagesc(wave(0)), m.colorbar(), m.colorbar()
    assert m.subplot(2, 2, 2) is right
    assert len(m.gcf().axes) == 3
    m.surf(left, wave(0)), m.title(left, "solid")
    assert (m.gca(), m.subplot(2, 2, 1).get_title()) == (right, "solid")
    wide = m.subplot(2, 2, [1, 2])
    assert m.gcf().axes == [wide]


def test_what_is_not_a_number_and_limits_that_are_open():
    m.colormap([[1, 0, 0], [0, 1, 0], [0, 0, 1]])
    m.imagesc([[np.nan, -np.inf, 1, 2, 3, np.inf]])
    assert along_a_row(6) == [RED, RED, RED, GREEN, BLUE, BLUE]
    m.imagesc([[7, 7]])
    assert along_a_row(2) == [GREEN, GREEN]
    m.imagesc([[-5, 0, 4, 9]], (0, np.inf))
    assert (along_a_row(4), m.caxis()) == ([RED, RED, GREEN, BLUE], (0, 9))
    assert m.colormap().tolist() == np.eye(3).tolist()


def test_image_and_imshow():
    m.colormap(np.eye(3))
    for values in [[0.5, 1, 2, 3, 9]], np.array([[0, 0, 1, 2, 9]], np.uint8):
        m.image(values)
        assert along_a_row(5) == [RED, RED, GREEN, BLUE, BLUE]
    for arguments in ([[0.0, 2]],), (np.array([[0, 255]], np.uint8),), ([[3, 4]], []):
        m.imshow(*arguments)
        assert along_a_row(2) == [BLACK, WHITE]
    bare = m.getframe()
    m.xlabel("seen")
    assert (m.getframe() != bare).any()
    m.imagesc([[0, 1]])
    assert along_a_row(2) == [RED, BLUE]


def test_a_face_has_the_colour_of_its_first_corner():
    m.colormap(np.eye(3))
    handle = m.pcolor([[0, 1, 2], [2, np.nan, 2], [2, 2, 2]])
    middles = (0.5, 0.5), (1.5, 0.5), (0.5, 1.5), (1.5, 1.5)
    assert (colours_at(*middles), m.axis()) == ([RED, GREEN, BLUE, WHITE], (0, 2, 0, 2))
    handle.set(cdata=np.arange(9).reshape(3, 3))
    assert colours_at(*middles) == [RED, RED, GREEN, GREEN]


@pytest.mark.parametrize("azimuth", [-37.5, 60, 150, 230])
@pytest.mark.parametrize("direction", [1, -1])
def test_a_surface_hides_what_matplotlibs_own_hides(azimuth, direction):
    """The second grid is not quite regular, so it is sorted face by face."""
    x, y = np.meshgrid(X[::direction], X)
    for slant in 0, 1e-9:
        ours = m.surf(x + slant * y, y, wave(0))
        m.shading("flat"), m.view(azimuth, 30), m.axis("manual")
        frame, colours = m.getframe(), ours.to_rgba(wave(0))
        ours.remove()
        m.gca().plot_surface(
            x, y, wave(0), facecolors=colours, shade=False, lw=0, antialiased=False
        )
        # A pixel on the border of two faces may go to either, but no area may differ.
        assert not binary_erosion((m.getframe() != frame).any(axis=2), np.ones((4, 4))).any()


def test_the_bands_of_contourf():
    m.colormap(np.eye(3))
    m.contourf([[0, 4], [0, 4]], [1, 2, 3])
    assert colours_at(*((x, 0.5) for x in (0.1, 0.4, 0.6, 0.9))) == [WHITE, RED, GREEN, BLUE]
    assert m.contour([[0, 4], [0, 4]], 3).levels.tolist() == [1, 2, 3]
    assert m.contour([[0, 4], [0, 4]], [2, 2]).levels.tolist() == [2]


def test_markers_colours_and_arrows():
    m.plot(0, 0, "gs", markersize=20, markerfacecolor="y"), m.hold("on"), m.axis([-1, 5, -1, 1])
    m.plot(1, 0, "ro", markersize=20)
    m.scatter([2], [0], 200, "g", "filled"), m.scatter([3], [0], 200, [0, 0, 1])
    m.fill([3.5, 4.5, 4], [-1, -1, 1], "c")
    assert along_a_row(5) == [[255, 255, 0], WHITE, GREEN, WHITE, [0, 255, 255]]
    arrows = m.quiver([[3, 0], [0, 0]], [[4, 0], [0, 0]])
    assert np.hypot(arrows.U, arrows.V).max() / arrows.scale == pytest.approx(
        0.9 * np.hypot(0.5, 0.5)
    )


def test_the_columns_of_a_matrix_are_curves():
    table = np.arange(6).reshape(3, 2)
    for arguments in (table,), ([0, 1, 2], table), ([0, 1, 2], table.T):
        assert [line.get_ydata().tolist() for line in m.plot(*arguments)] == table.T.tolist()


def test_limits():
    m.imagesc(np.eye(20)), m.ylim([0, 9]), m.xlim(2, np.inf), m.axis("equal"), m.xticks([5, 99])
    m.getframe()
    assert (plt.ylim(), m.ylim(), m.xlim()) == ((9, 0), (0, 9), (2, 19.5))
    line = m.plot([0.3, 9.7])
    assert m.ylim() == (0, 10)
    line.set(ydata=[3, 97])
    assert m.ylim() == (0, 100)
    assert m.axis("tight") == (0, 1, 3, 97)


def test_spy_keeps_a_matrix_sparse_and_has_matlabs_colours():
    assert len(m.spy(eye_array(100_000)).get_xdata()) == 100_000
    for letter, colour in ("g", GREEN), ("y", [255, 255, 0]):
        m.spy([[1, 0]], letter)
        assert along_a_row(2) == [colour, WHITE]


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: m.plot(X, "LineWidth", 2), "plot: .*linewidth=2.*plt.plot"),
        (lambda: m.plot(X, X[1:]), r"plot: x has the shape \(24,\)"),
        (lambda: m.title("a", "FontSize", 9), "title: .*fontsize=9"),
        (lambda: m.legend("a", "Location", "best"), "legend: .*loc='best'"),
        (lambda: m.axis("vis3d"), "axis: .*'vis3d'.*plt.axis"),
        (lambda: m.xlim([9, 0]), "low end before"),
        (lambda: m.view(3), "view: .*flat drawing"),
        (lambda: m.surf(X, X[1:], wave(0)), "surf: .*y needs 24"),
        (lambda: m.fill(X, X, X), "fill: .*one colour"),
        (lambda: m.subplot(1, 2, 0), "counts from 1"),
        (lambda: m.figure("Position", [0, 0, 8, 6]), "figsize"),
        (lambda: m.getframe(7), "open figure"),
        (lambda: m.bar, "no bar; use plt.bar"),
    ],
)
def test_a_call_that_we_lack_is_named_and_draws_nothing(call, words):
    m.imagesc(np.eye(3))
    before = m.getframe()
    with pytest.raises(ConwayError, match=words):
        call()
    assert np.array_equal(m.getframe(), before)


NOISE = list(np.random.default_rng(0).integers(0, 256, (5, 21, 33, 3), np.uint8))


def test_an_uncompressed_avi_keeps_every_pixel():
    with m.VideoWriter("run_p0.5", "Uncompressed AVI") as video:
        m.writeVideo(video, NOISE)
    m.movie2avi(NOISE, "old", compression="None")
    for name in "run_p0.5.avi", "old.avi":
        assert np.array_equal(decode(name)[0], NOISE)


def test_a_sheet_of_frames():
    m.movie2avi(
        (np.full((40, 60, 3), colour, np.uint8) for colour in (RED, GREEN, BLUE)),
        "s.png",
        panels=[0, 2],
    )
    pixels = np.array(Image.open("s.png").convert("RGB"))
    assert [(pixels == colour).all(axis=2).sum() for colour in (RED, GREEN, BLUE)] == [
        2400,
        0,
        2400,
    ]


def test_handles_take_new_data():
    m.axis([-1, 5, -1, 1]), m.hold("on")
    m.plot(0, 0, "r.", MarkerSize=30).set(xdata=1, ydata=0)
    m.scatter([0], [0], 200, "g", "filled").set(xdata=[2, 3], ydata=[0, 0])
    m.fill([-0.5, 0.5, 0], [-1, -1, 1], "b").set(xdata=[3.5, 4.5, 4])
    assert along_a_row(5) == [WHITE, RED, GREEN, GREEN, BLUE]


def test_a_surface_stays_within_its_limits_and_under_a_line():
    frames = []
    for height in 50, 5000:
        m.surf(np.pad(np.full((4, 4), height), 3), np.zeros((10, 10)), linestyle="none")
        m.zlim([0, 1])
        frames.append(m.getframe())
    assert np.array_equal(*frames)
    m.surf(wave(0) - 2), m.view(2), m.hold("on"), m.scatter([1, 2], [1, 2])
    m.plot([0, 20], [0, 20], "r", linewidth=4)
    assert (m.getframe() == RED).all(axis=2).sum() > 500


@pytest.mark.parametrize("keyword", ["edgecolor", "edgecolors", "ec", "MarkerEdgeColor", None])
def test_a_filled_marker_has_an_edge_only_when_it_is_given_one(keyword):
    def black_pixels():
        plt.axis("off")
        return int((np.asarray(m.getframe()).max(axis=2) < 60).sum())

    points = m.scatter([1], [1], 900, "r", "filled", **{keyword: "k"} if keyword else {})
    if not keyword:
        assert black_pixels() == 0
        points.set_edgecolor("k")
    assert black_pixels() > 30
