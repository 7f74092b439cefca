function count = fPoliczSasiadow(A, row, col)
    % Count the live cells among the eight neighbours of one cell. All beyond the board is dead.
    around = A(max(row - 1, 1):min(row + 1, end), max(col - 1, 1):min(col + 1, end));
    count = sum(around(:)) - A(row, col);
end
