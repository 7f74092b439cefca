function opengl(varargin)
  % Old scripts choose a renderer with this. Octave has only one.
end
