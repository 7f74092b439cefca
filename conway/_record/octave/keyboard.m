function varargout = keyboard(varargin)
  conway_send(sprintf('waits\t0'), 'a click or a key in keyboard');
  exit(1);
end
