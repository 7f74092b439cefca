"""Exercise (d): a random board, MATLAB's round(rand(n,n)). Each seed gives another one."""

import conway

board = conway.Board.random(50, 50, density=0.5, seed=1)
conway.Movie(board, iterations=200, fps=12).save("exercise_d.avi")
print("Wrote exercise_d.avi")
