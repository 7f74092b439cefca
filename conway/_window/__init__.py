"""Showing a film in a window, and exploring a run there."""
