"""One file to a pattern format."""
