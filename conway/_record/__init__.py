"""`conway record`: running a script as it is, and filming what it shows.

The script runs in a process of its own, so a crash there cannot spoil the film.

    the script's process                           ours
    python_side.py with its hooks  -- mailbox -->  recording.py  -->  pictures.py  -->  Writer
    or octave/*.m                  -- printing ->                -->  printed.py   -->  Movie
"""
