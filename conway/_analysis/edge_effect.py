"""Finding when the edge of a board first makes a difference."""

from conway._public.board import Board, state_of
from conway._world.box import bottom, right
from conway._world.cells import same


def first_edge_effect(board: Board, last_generation: int) -> int | None:
    """The first generation at which the board differs from the same cells on the plane."""
    if board.edges == "open" or 0 in state_of(board).rule.birth:
        return None
    free, (_, _, rows, cols) = board.replace(edges="open"), board.extent
    while board.generation < last_generation and (live := board.bounds):
        # Nothing can differ until a live cell has reached the outermost line.
        room = min(live.top, live.left, rows - bottom(live), cols - right(live))
        stride = min(max(room, 1), last_generation - board.generation)
        board, free = board.step(stride), free.step(stride)
        if room < 1 and not same(state_of(board).cells, state_of(free).cells):
            return board.generation
    return None
