function conway_fail(failure)
  % Report an error at the innermost line that is the user's own.
  script = getenv('CONWAY_SCRIPT');
  [line, file] = deal(0, script);
  for place = failure.stack(end:-1:1)'
    is_made_by_us = strncmp(place.file, getenv('CONWAY_MAILBOX'), numel(getenv('CONWAY_MAILBOX')));
    if is_made_by_us && ~any(strcmp(place.name, {'set'})) && ~strncmp(place.name, '__', 2)
      [line, file] = deal(place.line, script);
    elseif ~is_made_by_us && strncmp(place.file, fileparts(script), numel(fileparts(script))) ...
        && ~strcmp(fileparts(place.file), fileparts(mfilename('fullpath'))) ...
        && ~strncmp(place.file, __octave_config_info__('fcnfiledir'), numel(__octave_config_info__('fcnfiledir')))
      [line, file] = deal(place.line, place.file);
    end
  end
  conway_send(sprintf('fails\t%d\t%s', line, file), failure.message);
end
