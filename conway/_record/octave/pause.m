function state = pause(varargin)
  % Take a frame, and do not wait, neither for a time nor for a key.
  if nargin == 0 || ~ischar(varargin{1})
    drawnow();
  elseif nargout > 0
    state = 'on';
  end
end
