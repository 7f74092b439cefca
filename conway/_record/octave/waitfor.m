function varargout = waitfor(varargin)
  conway_send(sprintf('waits\t0'), 'a click or a key in waitfor');
  exit(1);
end
