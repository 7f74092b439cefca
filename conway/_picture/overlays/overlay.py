"""`Overlay`, anything that is drawn on a frame besides its cells."""

from fractions import Fraction
from typing import NamedTuple

from conway._arrays import Pixels
from conway._picture.view import View
from conway._source.source import Generation


class Shown(NamedTuple):
    """What a frame shows, as an overlay needs to know it."""

    world: Generation
    view: View
    position: Fraction
    """The generation, with the fraction by which the film is on its way to the next."""
    is_first: bool
    """Whether it comes after a cut, so that nothing need fade in."""


class Overlay:
    """Draws palette indices on a whole frame. It overrides one of these methods, or both."""

    def draw_under(self, canvas: Pixels, view: View) -> None:
        """Draw what lies under the cells. It is used again for as long as the view stays."""

    def draw_over(self, canvas: Pixels, shown: Shown) -> None:
        """Draw what is new on every frame."""
