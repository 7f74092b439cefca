"""One pass of a loop for each drawing name. `k` is the number of the pass."""

import matplotlib.pyplot as plt
import numpy as np

from conway import matlab as m

X = np.linspace(-3, 3, 24)


def wave(k):
    return np.cos(2 * np.hypot(X - 1, X[:, None]) - k) / (1 + k % 3)


def contract(k):
    m.imagesc(wave(k), (-1, 1)), m.axis("image"), m.colorbar(), m.title(f"step {k}")
    m.hold("on"), m.scatter([k, 9, 30], [3, k, 4], 30, "r", "filled"), m.hold("off")


def sphere(k):
    up, around = np.meshgrid(np.linspace(0, np.pi, 14), np.linspace(0, 2 * np.pi, 20))
    m.surf(np.sin(up) * np.cos(around), np.sin(up) * np.sin(around), np.cos(up), around)
    m.axis("equal"), m.view(40 * k, 20)


def dressed(k):
    m.plot(X, wave(k)[:, :3], "o--"), m.grid("on"), m.legend("a", "b", "c", loc="southwest")
    m.xlabel("x", fontsize=15, color="r"), m.ylabel(["two", "lines"]), m.title(k, fontsize=20)
    m.xticks([-2, 0, 7]), m.ylim([-2, 2]), m.axis("square", "ij"), m.text(0, 1, "here")


def by_pyplot(k):
    m.plot(X, wave(k)[0]), plt.plot([0, 1]), plt.grid(True), plt.xticks(rotation=40, color="b")
    plt.gca().set_facecolor("y"), plt.gca().xaxis.tick_top(), plt.yscale("symlog")
    plt.gca().spines["left"].set_visible(False), plt.colorbar(plt.scatter([0], [1], c=[2]))


def bar_with_settings(k):
    m.imagesc(wave(k) * 5)
    bar = m.colorbar(label="K")
    bar.set_ticks([0, 1]), m.caxis([-2, 2]), m.axis("xy")


DRAWINGS = {
    "contract": contract,
    "spy": lambda k: m.spy(wave(k) > 0.2),
    "imagesc": lambda k: (m.imagesc(X, 2 * X, wave(k)), m.colorbar(), m.caxis([0, 1 + k % 2])),
    "image": lambda k: (m.image(128 + 128 * wave(k)), m.axis("off"), m.colorbar("southoutside")),
    "rgb": lambda k: m.image(np.dstack([wave(k) > 0, wave(k + 1) > 0, wave(k + 2) > 0])),
    "imshow": lambda k: (m.imshow(wave(k)), m.xlabel("label")),
    "pcolor": lambda k: (m.pcolor(wave(k)), m.colorbar()),
    "smooth": lambda k: (m.pcolor(X, X, wave(k)), m.shading("interp"), m.axis("equal", "tight")),
    "contour": lambda k: (m.contour(X, X, wave(k)), m.colorbar()),
    "contourf": lambda k: (m.contourf(wave(k), 5), m.colorbar()),
    "plot": lambda k: (m.plot(X, k * wave(k)[3], "g", X, X, "k*"), m.axis("equal")),
    "loglog": lambda k: (m.loglog(X + 4, np.exp(X * (k + 1)), "s-"), m.grid("on")),
    "semilogx": lambda k: m.semilogx(X + 4, wave(k)[0]),
    "semilogy": lambda k: m.semilogy(np.exp(X + k)),
    "scatter": lambda k: (m.scatter(X, wave(k)[0], 50, X), m.colorbar()),
    "fill": lambda k: m.fill([0, 1, 1], [0, 0, 1 + k], "y", [2, 3, 3], [0, 0, 1], 0.5),
    "quiver": lambda k: m.quiver(*np.gradient(wave(k))[::-1]),
    "surf": lambda k: (m.surf(X, X, wave(k)), m.zlim([-1, 1]), m.zlabel("z"), m.colorbar()),
    "from above": lambda k: (m.surf(wave(k)), m.view(2), m.shading("interp"), m.title("top")),
    "mesh": lambda k: (m.mesh(wave(k)), m.hold("on"), m.contour(wave(k)), m.hold("off")),
    "sphere": sphere,
    "dressed": dressed,
    "by pyplot": by_pyplot,
    "bar with settings": bar_with_settings,
}


def redrawn(figure=None):
    """The pixels of matplotlib's own drawing of the figure."""
    canvas = (figure or plt.gcf()).canvas
    canvas.draw()
    return np.array(canvas.buffer_rgba())[..., :3]
