function conway_watch_gifs()
  % A script that appends to a GIF with imwrite saves a film of its own.
  format = imformats('gif');
  write = format.write;
  format.write = @(varargin) noted(write, varargin{:});
  imformats('update', 'gif', format);
end

function noted(write, varargin)
  if any(cellfun(@(each) ischar(each) && strcmpi(each, 'append'), varargin))
    conway_send('saves');
  end
  write(varargin{:});
end
