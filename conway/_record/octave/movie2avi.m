function movie2avi(frames, name, varargin)
  % MATLAB's old function, with its default of 15 frames a second.
  options = struct('fps', 15, 'quality', 75, 'compression', '');
  for k = 1:2:numel(varargin)
    options.(lower(varargin{k})) = varargin{k + 1};
  end
  if strcmpi(options.compression, 'none')
    v = VideoWriter(name, 'Uncompressed AVI');
  else
    v = VideoWriter(name);
  end
  v.FrameRate = options.fps;
  v.Quality = options.quality;
  open(v);
  writeVideo(v, frames);
  close(v);
end
