function conway_send(words, content)
  % Send one message. mailbox.py describes them.
  persistent count = 0;
  mlock();  % Many scripts begin with `clear all`.
  folder = getenv('CONWAY_MAILBOX');
  while exist(fullfile(folder, sprintf('%d', count - 4)), 'file')
    if isunix() && kill(str2double(getenv('CONWAY_PROCESS')), 0) ~= 0
      exit(1);  % Nobody reads the messages any more.
    end
    builtin('pause', 0.002);
  end
  draft = fullfile(folder, 'draft');
  file = fopen(draft, 'wb');
  fwrite(file, uint8([words, char(10)]));
  if nargin > 1
    fwrite(file, uint8(content));
  end
  fclose(file);
  rename(draft, fullfile(folder, sprintf('%d', count)));
  count = count + 1;
end
