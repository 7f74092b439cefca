"""`identify`: what a board does."""

from conway._analysis.fate import DEFAULT_LIMIT, find_fate
from conway._analysis.identity import Identity, identity_of
from conway._checks import whole_number
from conway._errors import notes_silenced
from conway._public.board import Board, world_of
from conway._world.run import Run


def identify(board: Board, *, limit: int = DEFAULT_LIMIT) -> Identity:
    """Run the board until its behaviour is proved. After `limit` generations it is `unknown`."""
    world = world_of(board)
    with notes_silenced():
        fate = find_fate(Run(world), world, whole_number(limit, "limit", 0))
    return identity_of(world, fate)
