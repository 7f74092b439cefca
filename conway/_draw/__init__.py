"""From a plan to frames, and from those to files."""
