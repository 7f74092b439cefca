"""Inputs that the tests of several parts share."""

import base64

import numpy as np
from hypothesis import strategies as st


def rules(least_birth):
    def digits(least):
        return st.sets(st.integers(least, 8)).map(lambda counts: "".join(map(str, sorted(counts))))

    return st.just("B3/S23") | st.builds("B{}/S{}".format, digits(least_birth), digits(0))


SEEDS = st.integers(0, 2**32)

GLIDERS = [
    "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n",
    "#N Glider\n#C 3o$!\nx=1,y=1\nbo$2b\no$\n#C aside\n3o",
    "Try this one:\n[code]x = 3, y = 3, rule = Life\n  bo$2bo$3o! Thanks, 2o$\n[/code]",
    "x = 3, y = 3\nbx$2by$3o!",
    "x = 4, y = 3, rule = LifeHistory\nBA$2DC$AEA.D!",
    "x = 4, y = 3, rule = LifeSuper\n.pA$2.M$3AX!",
    "bo$2bo$3o",
    "x = 3, y = 3\nbo$2bo$3o2!",
    "x = 3, y = 3\nbx$2by$\nxyo",
    ".O\n    ..O\n    OOO",
    " .O.\n..O\n  OOO",
    "#Life 1.05\n#P 0 0\n.*\n#P\n..*\n#P\n***\n",
    "Code: Select all x = 3, y = 3, rule = B3/S23 bo$2bo$3o!",
    "#C not x = 9, y = 9, rule = Foo\nx = 3, y = 3 bo$2bo$3o!",
    ">> A = [0 1 0;%top\n 0 0 ... more\n 1; 1 1 1];\n>> ",
    "```\nbo$2bo$\n3o!\n```",
    "!Name: Glider\n.O\n..O\nOOO\n",
    "  .*.\n  ..*\n  ***  \n",
    "Glider\n======\n\n.o.\n..o\nooo\n",
    "#Life 1.05\n#D x\n#N\n#P 0 0\n.*\n#P 2 1\n*\n#P 0 2\n***\n",
    "#Life 1.05\n#P\n.*\n..*\n***\n",
    "#Life 1.06\n1 0\n2 1\n0 2\n1 2\n2 2\n2 2\n",
    " *\n  *\n***",
    " O\n  O\nOOO\n",
    "010\n001\n111\n",
    "0 1 0\n\n0 0 1\n\n1 1 1\n",
    "\t0\t1\t0\n\t0\t0\t1\n\t1\t1\t1\n",
    "\t1\t\n\t\t1\n1\t1\t1\n",
    ";1;\n;;1\n1;1;1\n",
    ",1\n,,1\n1,1,1\n",
    "0,1,0,\n0,0,1,\n1,1,1",
    "0, 1, 0;\n0, 0, 1;\n1, 1, 1;\n",
    "sep=;\n0,0;1,0;0,0\n0,0;0,0;1,0\n1,0;1,0;1,0\n",
    "0,00 1,00 0,00\n0,00 0,00 1,00\n1,00 1,00 1,00\n",
    '"0,00","1,00","0,00"\n"0","0","1"\n"1","1","1"\n',
    "A,B,C\nFALSE,TRUE,FALSE\nfalse,false,true\nTrue,True,True\n",
    "Próba 12, 2026,,\n,,\n0,1,0\n0,0,1\n1,1,1\n",
    "| 0 | 1 | 0 |\n| 0 | 0 | 1 |\n| 1 | 1 | 1 |\n",
    "% szybowiec\nM = [0 1 0 % top\n 0, 0, ...\n 1; 1 1 1];\n",
    "M =\n\n   0   1   0\n   0   0   1\n   1   1   1\n",
    "array([[0., 1., 0.],\n       [0., 0., 1.],\n       [1., 1., 1.]], dtype=float32)",
    "[[0 1 0]\n [0 0 1]\n [1 1 1]]",
]


def counting(birth, survival, states=2, mask=1):
    def new_state(square):
        state = square[len(square) // 2, len(square) // 2]
        count = ((square == 1) * mask).sum() - (state == 1)
        if state == 0:
            return int(count in birth)
        return 1 if state == 1 and count in survival else (state + 1) % states

    return new_state


def wireworld(square):
    return [0, 2, 3, 1 if (square == 1).sum() in (1, 2) else 3][square[1, 1]]


def just_friends(square):
    ring = square.ravel()[[0, 1, 2, 5, 8, 7, 6, 3]]
    touching = (ring & np.roll(ring, 1)).any()
    return int(ring.sum() in (1, 2) if square[1, 1] else ring.sum() == 2 and not touching)


DOWN, ACROSS = np.indices((7, 7)) - 3

BITS = np.random.default_rng(1).integers(0, 2, 512) * (np.arange(512) > 0)


DEFINITIONS = {
    "B2-a/S12": (just_friends, 1),
    "B2/S34H": (counting({2}, {3, 4}, mask=np.array([[1, 1, 0], [1, 1, 1], [0, 1, 1]])), 1),
    "B13/S012V": (counting({1, 3}, {0, 1, 2}, mask=np.array([[0, 1, 0], [1, 1, 1], [0, 1, 0]])), 1),
    "W110": (lambda square: square[1, 1] or 110 >> int(square[0] @ (4, 2, 1)) & 1, 1),
    "MAP" + base64.b64encode(np.packbits(BITS)).decode(): (
        lambda square: BITS[square.ravel() @ 2 ** np.arange(8, -1, -1)],
        1,
    ),
    "Brian's Brain": (counting({2}, (), 3), 1),
    "345/2/256": (counting({2}, {3, 4, 5}, 256), 1),
    "WireWorld": (wireworld, 1),
    "R3,C0,M1,S15..26,B14..20,NM": (counting(range(14, 21), range(14, 26)), 3),
    "R3,C4,S5-12,B6,8-11,NN": (
        counting({6, 8, 9, 10, 11}, range(5, 13), 4, abs(DOWN) + abs(ACROSS) <= 3),
        3,
    ),
    "R3,C0,S9-20,B12-18,NC": (
        counting(range(12, 19), range(9, 21), mask=np.hypot(DOWN, ACROSS) < 3.5),
        3,
    ),
}

TABLE = """@RULE Drift
Cells take the state of a lone live neighbour to the north.
@TABLE
n_states:3
neighborhood:vonNeumann
symmetries:none
var a={1,2}
var b=a
0,a,0,0,0,a  # A comment
b,0,0,0,0,0
@COLORS
1 255 255 255 white
2 255 0 0
"""

TREE = "@RULE T\n@TREE\nnum_states=2\nnum_neighbors=4\nnum_nodes=8\n1 0 0\n1 1 1\n" + "".join(
    f"{depth} {2 * depth - 4} {2 * depth - 4}\n{depth} {2 * depth - 3} {2 * depth - 3}\n"
    for depth in (2, 3, 4)
)
