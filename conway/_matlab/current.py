"""Which figure a script means, also after a notebook has closed it.

In MATLAB a figure stays open. A notebook closes it at every `plt.pause` and `plt.show`, and pyplot
then makes an empty one. So we remember the figure that was drawn on last.
"""

from typing import NamedTuple
from weakref import WeakKeyDictionary

import matplotlib.pyplot as plt
from matplotlib.axes import Axes
from matplotlib.colors import Colormap
from matplotlib.figure import Figure

from conway._notebook import notebook


class _Drawn(NamedTuple):
    figure: Figure
    cell: int | None
    """The number of the notebook cell that drew on it."""
    is_held: bool = False
    """Whether the script has since given it to `getframe`, and so expects it to stay in use."""


_last_drawn: _Drawn | None = None
COLOUR_MAPS: WeakKeyDictionary[Figure, Colormap] = WeakKeyDictionary()
"""What `colormap` has chosen for each figure."""


def remember(figure: Figure) -> None:
    """Note that this figure is drawn on. It gets the colours of one that a notebook has closed."""
    global _last_drawn
    if closes_figures() and (closed := closed_figure()) and closed in COLOUR_MAPS:
        COLOUR_MAPS.setdefault(figure, COLOUR_MAPS[closed])
    _last_drawn = _Drawn(figure, _cell_number())


def keep_using(figure: Figure) -> None:
    """Make the next picture go to this figure too, even if a notebook closes it meanwhile."""
    global _last_drawn
    if _last_drawn and _last_drawn.figure is figure:
        _last_drawn = _last_drawn._replace(is_held=True)


def current_axes() -> Axes:
    """The axes for a new picture."""
    if _last_drawn and _last_drawn.is_held and not plt.get_fignums():
        current_figure()
    return plt.gca()


def closed_figure() -> Figure | None:
    """The figure that was drawn on last, if it has been closed since, within this notebook cell."""
    if _last_drawn is None or _last_drawn.cell != _cell_number():
        return None
    figure, manager = _last_drawn.figure, _last_drawn.figure.canvas.manager
    # A new figure may have taken its number.
    is_open = manager and plt.fignum_exists(manager.num) and with_number(manager.num) is figure
    return None if is_open else figure


def current_figure(*, needs_a_picture: bool = False) -> Figure | None:
    """The current figure, or `None`. If a notebook has closed it, it is opened again.

    An empty figure may be one that the script has just asked for. It gives way only if the caller
    `needs_a_picture`, or if `plt.title` has made it.
    """
    current = plt.gcf() if plt.get_fignums() else None
    if not closes_figures() or not _is_empty(current) or not (closed := closed_figure()):
        return current
    if current:
        if current.axes and (title := current.axes[0].get_title()):
            closed.gca().set_title(title)
        elif not needs_a_picture:
            return current
        plt.close(current)
    return plt.figure(closed)


def closes_figures() -> bool:
    """Whether pyplot closes each figure when it shows it, as in a notebook."""
    return "inline" in plt.get_backend()


def _cell_number() -> int | None:
    return getattr(notebook(), "execution_count", None)


def _is_empty(figure: Figure | None) -> bool:
    if figure is None:
        return True
    has_content = any(axes.has_data() or axes.texts for axes in figure.axes)
    return not (has_content or figure.texts or figure.images)


def with_number(number: int | str) -> Figure:
    """The open figure with that number. The current figure stays current."""
    current, found = plt.gcf(), plt.figure(number)
    plt.figure(current)
    return found
