"""From boards to pixels: camera, themes, cells, axes, caption and graph. No files."""
