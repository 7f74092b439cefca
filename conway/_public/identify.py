"""`identify`: what a board does."""

from conway._analysis.fate import DEFAULT_LIMIT, find_fate
from conway._analysis.identity import Identity, identity_of
from conway._arguments import whole_number
from conway._errors import notes_silenced
from conway._public.board import Board, world_of
from conway._world.run import Run


def identify(board: Board, *, limit: int = DEFAULT_LIMIT) -> Identity:
    """Find out what a pattern does: whether it repeats, moves, grows, settles or dies.

    The answer has fields such as `kind`, `period`, `shift`, `settles_at` and `census`.

    Args:
        board: The pattern to run.
        limit: The most generations to run. If nothing is proved by then, `kind` is `"unknown"`.

    Example:
        answer = conway.identify(conway.load("glider"))
        print(answer.kind, answer.period)  # spaceship 4
    """
    world = world_of(board)
    with notes_silenced():
        fate = find_fate(Run(world), world, whole_number(limit, "limit", 0))
    return identity_of(world, fate)
