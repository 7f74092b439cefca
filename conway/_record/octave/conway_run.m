% Run the user's file. octave.py has put all that we need to know in the environment.
% This is a script, so that the user's script has the base workspace, as it would in MATLAB.

crash_dumps_octave_core(false);
warning('off', 'Octave:shadowed-function');
warning('off', 'Octave:function-name-clash');
set(0, 'defaultfigurevisible', 'off');
set(0, 'defaultfigurecolor', 'white');
originals = struct('getframe', @getframe, 'rgb2ind', @rgb2ind);
addpath(fileparts(getenv('CONWAY_SCRIPT')));
addpath(fileparts(mfilename('fullpath')), fullfile(getenv('CONWAY_MAILBOX'), 'functions'));
conway_original(originals);
clear originals
if ~isempty(getenv('CONWAY_WATCHES_GIFS'))
  conway_watch_gifs();
end
if exist('mfile_encoding')
  mfile_encoding(getenv('CONWAY_ENCODING'));
else
  __mfile_encoding__(getenv('CONWAY_ENCODING'));
end

try
  if isempty(getenv('CONWAY_FUNCTION'))
    source(getenv('CONWAY_SCRIPT'));
  else
    feval(getenv('CONWAY_FUNCTION'), arrayfun(@(k) getenv(sprintf('CONWAY_ARGUMENT_%d', k)), ...
          1:str2double(getenv('CONWAY_ARGUMENTS')), 'UniformOutput', false){:});
  end
catch failure
  conway_fail(failure);
end
