"""Finding the small spaceships in a pattern, such as the gliders of a synthesis."""

from conway._analysis import objects
from conway._analysis.census import as_object, as_set
from conway._analysis.objects import Shape
from conway._analysis.proofs import has_lifes_geometry
from conway._world.world import World

_MOST_CELLS, _LARGEST_SHIP, _LONGEST_PERIOD = 2000, 40, 8


def ships_in(world: World) -> list[Shape]:
    """The separate objects that would fly on for ever if they were alone."""
    if not has_lifes_geometry(world) or world.population > _MOST_CELLS:
        return []

    def flies(shape: Shape) -> bool:
        alone = as_object(objects.at_origin(shape), world.rule, _LONGEST_PERIOD)
        return bool(alone and any(alone.shift))

    shapes = objects.clusters(as_set(world.running), 2)
    return [shape for shape in shapes if len(shape) <= _LARGEST_SHIP and flies(shape)]
