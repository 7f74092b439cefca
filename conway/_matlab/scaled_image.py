"""The picture that `imagesc` returns. It has its own module because matplotlib is slow to load."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.image import AxesImage

from conway._matlab.current import remember


class ScaledImage(AxesImage):
    """An image whose colour limits follow its data, as in MATLAB, until someone sets them."""

    def __init__(self, axes: Axes) -> None:
        super().__init__(axes, interpolation="nearest", origin="upper", gid="imagesc")
        self.has_fixed_limits = False
        self._first_norm, self._home = self.norm, axes.figure.figure

    def set_data(self, A: Any) -> None:  # noqa: N803 - the name is matplotlib's
        values = np.asanyarray(A.toarray() if hasattr(A, "toarray") else A)
        # MATLAB's cat(3, A == 1, A == 2, Z) has colours from 0 to 1. matplotlib would take such
        # whole numbers to go up to 255, and draw them black.
        is_up_to_255 = values.ndim == 3 and (values.dtype == np.uint8 or values.max() > 1)
        super().set_data(values if is_up_to_255 else values.astype(float))
        if not self.has_fixed_limits and self.norm is self._first_norm:
            self.autoscale()
        remember(self._home)

    def set_clim(self, vmin: Any = None, vmax: Any = None) -> None:
        self.has_fixed_limits = True
        super().set_clim(vmin, vmax)
