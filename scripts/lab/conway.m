% The lab's job in MATLAB: Gosper's gun on a 50 x 50 board, for 200 iterations at 12 frames a second.
% To make its film, run: conway record conway.m

clear all; close all;
n = 50;
iterations = 200;
forms = fullfile(fileparts(mfilename('fullpath')), '..', '..', 'formy_zycia');
A = fWczytajZycie(zeros(n), fullfile(forms, 'gliderGun.txt'), 3, 3);

h = plot(0, 0, 's', 'MarkerSize', 4, 'Color', 'b', 'MarkerFaceColor', 'b');
axis([0.5, n + 0.5, 0.5, n + 0.5]);
axis ij square;
for k = 1:iterations
    [row, col] = find(A);
    set(h, 'XData', col, 'YData', row);
    title(sprintf('cycle %d', k - 1));
    F(k) = getframe(gcf);

    B = zeros(n);
    for i = 1:n
        for j = 1:n
            s = fPoliczSasiadow(A, i, j);
            B(i, j) = s == 3 || (s == 2 && A(i, j));
        end
    end
    A = B;
end
movie2avi(F, 'gun.avi', 'fps', 12);
