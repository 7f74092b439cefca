"""Running a tree for many generations at once, and refusing a jump that would never end.

A jump first gives the root an empty border, wide enough for all that the cells could reach. The
future of that square is then the whole answer.

Most jumps end within a few seconds. One that does not is begun again in strides, each as long as
all the strides before it. That moves the progress bar, and it shows how fast the work grows, from
which `_limits.check_jump` foresees the work of the whole jump.
"""

import math
from collections.abc import Callable, Iterator, Sequence

from conway import _limits
from conway._arrays import Program
from conway._progress import progress
from conway._rules.rule import Rule
from conway._world.engines.hashlife import transforms
from conway._world.engines.hashlife.tree import Tree, widened
from conway._world.surface import PLANE, Surface

_QUICK_WORK = 30_000_000
"""Work that takes a few seconds. One unit of work is one look-up of a square."""
_FIRST_STRIDE = 64


def jump(tree: Tree, phases: Sequence[Rule], generations: int, surface: Surface = PLANE) -> Tree:
    """The tree that much later, under one rule or two that take turns, on the plane or a tube."""
    programs = phases[0].program, phases[-1].program
    with progress("jumping", generations) as tick:
        later, _ = jump_with_work(
            tree, programs, generations, surface, _QUICK_WORK, lambda _: tick(0)
        )
        if later is not None:
            return later
        for later, _ in _in_strides(tree, programs, generations, surface, tick):
            tree = later
    return tree


def try_first_strides(tree: Tree, phases: Sequence[Rule], generations: int) -> None:
    """Begin a jump on the plane, and go on only until it is clear whether it would be refused."""
    programs = phases[0].program, phases[-1].program
    with progress("looking ahead", None) as tick:
        for _, works in _in_strides(tree, programs, generations, PLANE, tick):
            is_tame = len(works) > 1 and works[-1] <= _limits.WILD_GROWTH * works[-2]
            if works[-1] > _limits.TELLING_WORK // (10 if is_tame else 1):
                return


def _in_strides(
    tree: Tree,
    programs: tuple[Program, Program],
    generations: int,
    surface: Surface,
    tick: Callable[[int], object],
) -> Iterator[tuple[Tree, list[int]]]:
    """Jump in strides that double. After each, give the tree and the work of every stride."""
    done, works = 0, list[int]()

    def watch(work: int) -> None:
        tick(0)
        _limits.check_jump([*works, work], done, generations)

    while done < generations:
        stride = min(max(done, _FIRST_STRIDE), generations - done)
        later, work = jump_with_work(tree, programs, stride, surface, math.inf, watch)
        assert later is not None
        tree, done, works = later, done + stride, [*works, work]
        tick(stride)
        yield tree, works


def jump_with_work(
    tree: Tree,
    programs: tuple[Program, Program],
    generations: int,
    surface: Surface,
    most_work: float,
    watch: Callable[[int], object],
) -> tuple[Tree | None, int]:
    """The later tree, unless it takes more work than that; and the work."""
    store, root, level = tree.store, tree.root, tree.level
    if not root or not generations:
        return tree, 0
    with store.working():
        # The answer is the middle of the square, and must hold all that the cells can reach.
        reach = max((1 << tree.level - 1) + generations, surface.around)
        while 1 << (level - 2) < reach:
            root, level = widened(store, root), level + 1
        if surface.wraps:
            root = transforms.unrolled(store, root, level, surface)
        work = 0
        for done in store.future(root, level, generations, programs):
            work += done
            watch(work)
            if work > most_work:
                return None, work
        if surface.wraps:
            return transforms.cropped(Tree(store, store.answer, level - 1), surface.limits), work
        return Tree.around(store, store.answer, level - 1), work
