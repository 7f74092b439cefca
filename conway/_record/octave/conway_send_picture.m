function conway_send_picture(kind, number, rgb)
  conway_send(sprintf('%s\t%g\t%d\t%d', kind, number, rows(rgb), columns(rgb)), permute(rgb, [3 2 1]));
end
