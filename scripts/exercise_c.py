"""Exercise (c): write the fountain's text file, and watch it."""

from pathlib import Path

import conway

FOUNTAIN = """\
0 1 0 0 0 0 0 1 0
1 0 1 0 0 0 1 0 1
0 0 1 1 0 1 1 0 0
0 1 1 0 0 0 1 1 0
0 0 1 1 0 1 1 0 0
"""

file = Path("fontanna.txt")
if not file.exists():  # Your own version stays.
    file.write_text(FOUNTAIN)

board = conway.Board.empty(50, 50).place(conway.load(file), at=(3, 3))
conway.Movie(board, iterations=56, fps=12).save("exercise_c.avi")
print(f"Wrote exercise_c.avi; the period is {conway.identify(board).period}")
