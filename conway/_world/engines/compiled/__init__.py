"""The loops that numba compiles. Importing any of these is slow, so only large jobs do.

numba checks no index, so every caller checks its input first.
"""
