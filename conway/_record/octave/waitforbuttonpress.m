function varargout = waitforbuttonpress(varargin)
  conway_send(sprintf('waits\t0'), 'a click or a key in waitforbuttonpress');
  exit(1);
end
