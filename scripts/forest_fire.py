"""A forest fire. Trees grow, lightning strikes, and fire spreads to the trees beside it."""

import numpy as np

import conway

EMPTY, TREE, FIRE = 0, 1, 2
random = np.random.default_rng(1)

forest = np.where(random.random((50, 110)) < 0.55, TREE, EMPTY)
run = []
for _ in range(150):
    run.append(forest)
    near_fire = conway.count_neighbours(forest == FIRE) > 0
    lightning = random.random(forest.shape) < 0.00001
    catches_fire = (forest == TREE) & (near_fire | lightning)
    grows = (forest == EMPTY) & (random.random(forest.shape) < 0.006)
    forest = np.select([catches_fire, grows, forest == FIRE], [FIRE, TREE, EMPTY], forest)

movie = conway.Movie(
    run,
    title="A forest fire",
    colors={EMPTY: "white", TREE: "forestgreen", FIRE: "red"},
    legend={TREE: "tree", FIRE: "fire"},
    graph=True,
    grid=False,
)
movie.save("forest_fire.mp4")
