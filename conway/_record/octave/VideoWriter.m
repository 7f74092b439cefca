classdef VideoWriter < handle
  % MATLAB's VideoWriter. It only passes the frames on.
  properties
    Filename; Path; FrameRate = 30; Quality = 75; FrameCount = 0; Colormap = [];
    LosslessCompression = false; CompressionRatio = 10;
  end
  properties (Access = private)
    profile = ''; number = 0;
  end
  methods
    function v = VideoWriter(name, profile)
      [v.Path, stem, suffix] = fileparts(make_absolute_filename(tilde_expand(name)));
      v.Filename = [stem, suffix];
      if nargin > 1
        v.profile = profile;
      end
    end

    function open(v)
      if ~v.number
        v.number = conway_next_number();
        conway_send(sprintf('open\t%d\t%.10g\t%g\t%s', v.number, v.FrameRate, v.Quality, v.profile), ...
                    fullfile(v.Path, v.Filename));
      end
    end

    function writeVideo(v, frames)
      if ~v.number
        error('the VideoWriter is not open; call open(v) before writeVideo');
      end
      if ~isstruct(frames)
        frames = struct('cdata', num2cell(frames, 1:3), 'colormap', v.Colormap);
      end
      for frame = frames(:)'
        picture = frame.cdata;
        if ~isempty(frame.colormap) && ismatrix(picture)
          picture = ind2rgb(picture, frame.colormap);
        end
        if ~isempty(picture)  % A list of frames may have gaps.
          if ~isinteger(picture)
            picture = 255 * picture;
          end
          conway_send_picture('write', v.number, repmat(picture, [1, 1, 3 / size(picture, 3)]));
          v.FrameCount = v.FrameCount + 1;
        end
      end
    end

    function close(v)
      if v.number
        conway_send(sprintf('close\t%d', v.number));
        v.number = 0;
      end
    end

    function set(v, varargin)
      for k = 1:2:numel(varargin)
        v.(varargin{k}) = varargin{k + 1};
      end
    end
  end
end
