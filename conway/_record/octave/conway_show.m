function rgb = conway_show(wanted)
  % Send a frame of each figure that has changed, and return the picture of the wanted one.
  persistent last = struct('figure', -1, 'rgb', []);
  persistent is_busy = false;
  mlock();
  rgb = [];
  if is_busy  % Octave's getframe may call drawnow.
    return;
  end
  is_busy = true;
  unwind_protect
    figures = get(0, 'children')';
    for each = [figures(figures ~= [wanted, -1](1)), wanted]
      is_new = strcmp(get(each, '__modified__'), 'on');
      if ~is_new && each == last.figure
        conway_send(sprintf('same\t%g', each));
      elseif is_new || isequal(each, wanted)
        last = struct('figure', each, 'rgb', feval(conway_original('getframe'), each).cdata);
        set(each, '__modified__', 'off');
        if any(arrayfun(@(child) ~isempty(get(child, 'children')), get(each, 'children')))
          conway_send_picture('frame', each, last.rgb);
        end
      end
    end
    rgb = last.rgb;
  unwind_protect_cleanup
    is_busy = false;
  end_unwind_protect
end
