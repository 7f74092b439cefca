function [indices, map] = rgb2ind(rgb, wanted, varargin)
  % Octave's own takes neither a number of colours nor a map.
  if nargin == 1 || nargin == 3 && isnumeric(varargin{1})
    channels = {rgb};
    if nargin == 3
      channels = {rgb, wanted, varargin{1}};
    end
    [indices, map] = feval(conway_original('rgb2ind'), channels{:});
    return;
  end
  [codes, ~, which] = unique(round(255 * reshape(im2double(rgb), [], 3)) * [65536; 256; 1]);
  colours = [floor(codes / 65536), mod(floor(codes / 256), 256), mod(codes, 256)] / 255;
  if ~isscalar(wanted)
    map = wanted;
  else
    % Begin with the most frequent colour, and add the one that is farthest from those we have.
    [~, next] = max(accumarray(which(:), 1));
    distances = inf(size(codes));
    map = zeros(0, 3);
    while rows(map) < min(max(wanted, 2), rows(colours))
      map(end + 1, :) = colours(next, :);
      distances = min(distances, sumsq(colours - map(end, :), 2));
      [~, next] = max(distances);
    end
  end
  [~, nearest] = min(sumsq(map, 2)' - 2 * colours * map', [], 2);
  indices = reshape(nearest(which) - 1, rows(rgb), columns(rgb));
  if rows(map) <= 256
    indices = uint8(indices);
  else
    indices = uint16(indices);
  end
end
