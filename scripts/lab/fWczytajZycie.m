function A = fWczytajZycie(A, file, above, before)
    % Place the form from a file on the board, with so many rows above it and columns before it.
    form = load(file);
    A(above + (1:size(form, 1)), before + (1:size(form, 2))) = form;
end
