"""`Surface`, the artist of `pcolor`, `surf` and `mesh`. In MATLAB too they are one kind of thing.

matplotlib's `plot_surface` makes a Python object for each face. We hand all the faces to the
renderer as one mesh. In three dimensions they must be drawn from the back to the front. For
heights over a regular grid, it is enough to flip the grid. Any other shape, such as a sphere, is
sorted face by face. Its mesh is one long strip, with a row of NaN after each face:

    a0 a1     The corners of the farthest face.
    a3 a2
    -- --     NaN
    b0 b1     The corners of the next one.
    b3 b2
"""

from typing import Any

import numpy as np
from matplotlib.collections import QuadMesh
from matplotlib.colors import to_rgba
from matplotlib.path import Path
from matplotlib.transforms import IdentityTransform
from mpl_toolkits.mplot3d import proj3d
from numpy.typing import NDArray

from conway._arrays import Floats
from conway._errors import OptionError
from conway._matlab.calls import matrix_in
from conway._matlab.newplot import axis_objects, fit


class Surface(QuadMesh):
    """A grid of corners, each with a value. A face has the colour of its first corner."""

    is_smooth = False
    """Whether the colours change across each face, as after `shading("interp")`."""
    is_wireframe = False
    """Whether the values colour the edges, and the faces only hide what is behind them."""
    follows_height = False

    def __init__(self, x: Floats, y: Floats, z: Floats | None, values: Floats) -> None:
        super().__init__(np.dstack([x, y]), shading="gouraud", edgecolor="black", linewidth=0.5)
        self._x, self._y, self._z = x, y, z
        self._face_colour: Any = None
        self.set_array(values)

    def set_cdata(self, values: Any) -> None:
        """Give the corners new values, as in `h.set(cdata=C)`."""
        self.follows_height = False
        self.set_array(self._of_our_shape(values))

    def set_zdata(self, heights: Any) -> None:
        """Give the corners new heights, as in `h.set(zdata=Z)`."""
        if self._z is None:
            raise OptionError("pcolor is flat, so it has no zdata; set its cdata")
        self._z = self._of_our_shape(heights)
        if self.follows_height:
            self.set_array(self._z)
        self.count_as_data(is_alone=bool(self.axes and len(self.axes.collections) == 1))

    def set_facecolor(self, c: Any) -> None:
        """`"flat"` and `"interp"` use the values, and any colour replaces them."""
        is_mapped = c is None or (isinstance(c, str) and c in ("flat", "interp"))
        self._face_colour, self.is_smooth = (
            None if is_mapped else to_rgba(c),
            is_mapped and c == "interp",
        )
        super().set_facecolor(self._face_colour)

    def count_as_data(self, *, is_alone: bool = False) -> None:
        """Let the automatic limits of the axes hold the surface."""
        axes: Any = self.axes
        corners = np.column_stack([self._x.ravel(), self._y.ravel()])
        if self._z is None:
            axes.update_datalim(corners)
        else:
            axes.xy_dataLim.update_from_data_xy(corners, ignore=is_alone)
            axes.zz_dataLim.update_from_data_x(self._z.ravel(), ignore=is_alone)
        fit(axes)

    def do_3d_projection(self) -> float:
        """The depth by which 3-D axes sort what they hold."""
        return float(np.fmin.reduce(self._projected()[1], axis=None))

    def draw(self, renderer: Any) -> None:
        if not self.get_visible():
            return
        points, depths = self._projected()
        points = self.get_transform().transform(points.reshape(-1, 2)).reshape(points.shape)
        colours = self.to_rgba(self.get_array(), self.get_alpha())  # type: ignore[arg-type]
        gc = renderer.new_gc()
        gc.set_clip_rectangle(self.get_clip_box() if self.get_clip_on() else None)
        gc.set_linewidth(np.ravel(self.get_linewidth())[0])
        gc.set_snap(False)
        gc.set_joinstyle("bevel")
        edges = np.reshape(self.get_edgecolor(), (-1, 4))[:1]
        is_outside = self._faces_outside()
        if flips := not is_outside.any() and self._back_first():
            own = colours[:-1, :-1][flips].reshape(-1, 4)
            points, colours, order = points[flips], colours[flips], np.s_[:]
        else:
            order = _back_to_front(depths, is_outside | (colours[:-1, :-1, 3] == 0))
            own = colours[:-1, :-1].reshape(-1, 4)[order]
        edges = own if self.is_wireframe else edges
        if self.is_smooth:
            _draw_smoothly(
                renderer, gc, *(_triangles(_faces(each)[order]) for each in (points, colours))
            )
        elif flips:  # Flat edges hide nothing, and they are quicker as long lines.
            _draw_mesh(
                renderer, gc, points, self._filled(own), edges[:0] if self._z is None else edges
            )
        else:
            _draw_strip(renderer, gc, _faces(points)[order], self._filled(own), edges)
        if self._z is None and len(edges):
            gc.set_foreground(tuple(edges[0]))
            renderer.draw_path(gc, _grid_lines(points), IdentityTransform())
        gc.restore()
        self.stale = False

    def _back_first(self) -> tuple[slice, slice] | None:
        """How to flip the grid so that its far faces come first, if flipping is enough."""
        if self._z is None:
            return np.s_[:, :]
        x, y = self._x[0], self._y[:, :1]
        steps = np.diff(y, axis=0), np.diff(x)
        is_regular = (self._x == x).all() and (self._y == y).all() and np.isfinite(self._z).all()
        if not is_regular or any(each.min() < 0 < each.max() for each in steps):
            return None
        axes: Any = self.axes
        down, across = (
            -1 if each.sum() * axes.M[2, k] > 0 else 1
            for each, k in zip(steps, (1, 0), strict=True)
        )
        return np.s_[::down, ::across]

    def _faces_outside(self) -> Any:
        """Which faces lie wholly beyond a limit of 3-D axes. The others are cut off at it."""
        is_outside = np.zeros(np.subtract(self._x.shape, 1), bool)
        for values, (low, high) in self._with_limits():
            for is_beyond in filter(np.any, (values < low, values > high)):
                is_outside |= (
                    _faces(is_beyond[..., None]).all(axis=(1, 2, 3)).reshape(is_outside.shape)
                )
        return is_outside

    def _with_limits(self) -> list[tuple[Floats, list[float]]]:
        if self._z is None:
            return []
        limits = (sorted(axis.get_view_interval()) for axis in axis_objects(self.axes))
        return list(zip((self._x, self._y, self._z), limits, strict=True))

    def _filled(self, colours: Floats) -> Floats:
        own = self._face_colour
        return colours if own is None else np.array([to_rgba(own, self.get_alpha())])

    def _projected(self) -> tuple[Floats, Floats]:
        """Where each corner is on the flat picture, and how far away it is."""
        if self._z is None:
            return np.dstack([self._x, self._y]), np.zeros(1)
        corners = (values.clip(low, high).ravel() for values, (low, high) in self._with_limits())
        x, y, depths = np.reshape(proj3d.proj_transform(*corners, self.axes.M), (3, *self._x.shape))  # type: ignore[union-attr]
        return np.dstack([x, y]), depths

    def _of_our_shape(self, values: Any) -> Floats:
        array = matrix_in(values).astype(float)
        if array.shape != self._x.shape:
            raise OptionError(f"the surface has the shape {self._x.shape}, not {array.shape}")
        return array


def _faces(corners: NDArray[Any]) -> Floats:
    """For each face, its 2 x 2 corners."""
    windows = np.lib.stride_tricks.sliding_window_view(corners, (2, 2), axis=(0, 1))
    return np.moveaxis(windows, 2, -1).reshape(-1, 2, 2, corners.shape[2])


def _back_to_front(depths: Floats, is_hidden: Any) -> Any:
    """The numbers of the faces in the order of drawing. A face with a NaN is left out."""
    sums = (depths[:-1, :-1] + depths[1:, :-1] + depths[:-1, 1:] + depths[1:, 1:]).ravel()
    shown = np.flatnonzero(np.isfinite(sums) & ~is_hidden.ravel())
    return shown[np.argsort(-sums[shown], kind="stable")]


def _triangles(faces: Floats) -> Floats:
    return faces.reshape(-1, 4, faces.shape[-1])[:, [0, 1, 2, 1, 2, 3]].reshape(
        -1, 3, faces.shape[-1]
    )


def _draw_smoothly(renderer: Any, gc: Any, points: Floats, colours: Floats) -> None:
    is_whole = np.isfinite(points).all(axis=(1, 2)) & colours[..., 3].all(axis=1)
    renderer.draw_gouraud_triangles(gc, points[is_whole], colours[is_whole], IdentityTransform())


def _draw_strip(renderer: Any, gc: Any, faces: Floats, fills: Floats, edges: Floats) -> None:
    strip = np.full((len(faces), 3, 2, 2), np.nan)
    strip[:, :2] = faces

    def with_gaps(colours: Floats) -> Floats:
        spaced = np.zeros((len(colours), 3, 4))
        spaced[:, 0] = colours
        return spaced.reshape(-1, 4)

    if len(faces):
        _draw_mesh(renderer, gc, strip.reshape(-1, 2, 2), with_gaps(fills), with_gaps(edges))


def _draw_mesh(renderer: Any, gc: Any, points: Floats, fills: Floats, edges: Floats) -> None:
    """Smoothing would leave pale seams between faces that have no edges."""
    rows, cols, same = len(points) - 1, points.shape[1] - 1, IdentityTransform()
    renderer.draw_quad_mesh(
        gc, same, cols, rows, points, np.zeros((1, 2)), same, fills, bool(len(edges)), edges
    )


def _grid_lines(points: Floats) -> Path:
    """A line through each row of corners, and one through each column."""
    ended = (
        np.pad(each, ((0, 0), (0, 1), (0, 0)), constant_values=np.nan).reshape(-1, 2)
        for each in (points, points.swapaxes(0, 1))
    )
    return Path(np.concatenate(list(ended)))
