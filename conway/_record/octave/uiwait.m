function varargout = uiwait(varargin)
  conway_send(sprintf('waits\t0'), 'a click or a key in uiwait');
  exit(1);
end
