"""Exercise (b): the glider gun at (3,3), for 200 iterations at 12 frames a second."""

import conway

board = conway.Board.empty(50, 50).place(conway.load("gliderGun"), at=(3, 3))
conway.Movie(board, iterations=200, fps=12).save("exercise_b.avi")
print("Wrote exercise_b.avi")
