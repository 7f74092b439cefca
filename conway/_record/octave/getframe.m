function frame = getframe(target, area)
  % The film gets the whole figure. The script gets the part that it asks for, cut from that.
  if nargin == 0 || isempty(target)
    target = gca();
  end
  rgb = conway_show(ancestor(target, 'figure'));
  if nargin > 1 || ~isfigure(target)
    place = [1, 1, 0, 0];
    if ~isfigure(target)
      place = getpixelposition(target);
    end
    if nargin > 1
      place = [place(1:2) + area(1:2), area(3:4)];
    end
    across = max(floor(place(1)), 1):min(ceil(place(1) + place(3) - 1), columns(rgb));
    up = max(floor(place(2)), 1):min(ceil(place(2) + place(4) - 1), rows(rgb));
    rgb = rgb(fliplr(rows(rgb) + 1 - up), across, :);
  end
  frame = struct('cdata', rgb, 'colormap', []);
end
