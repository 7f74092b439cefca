function drawnow(varargin)
  if nargin > 1 && ~any(strcmpi(varargin{1}, {'limitrate', 'nocallbacks', 'update', 'expose'}))
    builtin('drawnow', varargin{:});  % This is how `print` draws into a file.
  else
    conway_show(get(0, 'currentfigure'));
  end
end
