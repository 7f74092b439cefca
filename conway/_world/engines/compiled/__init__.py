"""The loops that run as machine code. Importing any of these is slow, so only large jobs do.

They check no index, so every caller checks its input first.
"""
