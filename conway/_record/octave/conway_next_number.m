function number = conway_next_number()
  % A number for a video, by which the messages name it.
  persistent count = 0;
  mlock();
  count = count + 1;
  number = count;
end
