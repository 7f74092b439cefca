function varargout = ginput(varargin)
  conway_send(sprintf('waits\t0'), 'a click or a key in ginput');
  exit(1);
end
