function result = conway_original(name)
  % Octave's own function of that name, which one of ours hides. The first call stores them all.
  persistent originals;
  mlock();
  if isstruct(name)
    originals = name;
  else
    result = originals.(name);
  end
end
