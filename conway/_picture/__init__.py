"""From boards to pixels: view, themes, cells, axes, caption and graph. No files."""
