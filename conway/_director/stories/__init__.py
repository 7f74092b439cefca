"""The shots for each kind of pattern. `choosing.py` says which kind a pattern is."""
