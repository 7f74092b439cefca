"""HashLife, the engine for long jumps and for very large patterns. It is Bill Gosper's idea.

The plane is cut into four squares, each of those into four, and so on down to small leaves. A
square of *level* n is 2**n cells on a side. Equal squares are stored only once, so a pattern with
many repeated parts takes little memory.

Nothing moves faster than one cell in a generation. So a square alone decides what its middle will
hold a quarter of its side later. We call that its *future*:

    +---------------+
    |   +-------+   |      A square of 64 x 64 cells decides
    |   | future|   |      its middle 32 x 32 cells
    |   +-------+   |      for the next 16 generations.
    +---------------+

Each square remembers its future. When the same square comes up again, in any place and at any
time, the answer is already there. That is why a regular pattern can jump 10**18 generations, and
why a chaotic one gains nothing.

Read the files in this order:

- `tree.py`: a pattern as a tree, and how its cells are read.
- `jumping.py`: running a tree, and refusing a run that would never end.
- `algorithm.py`: the compiled loop that works out futures.
- `base_case.py`: the smallest squares, where the rule is applied to cells.
- `store.py`: the memory that holds all squares.
- `transforms.py`: moving, turning, cutting and combining trees.
"""
