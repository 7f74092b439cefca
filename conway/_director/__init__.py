"""The director. It watches a run once, and writes a script that shows the point of the pattern.

    history.py   What happened: looks at the run, and the tracks and events in them.
    point.py     What it was for, and so which passages of the run to show.
                 It reads the history through reactions.py and conduits.py.
    pace.py      How fast each passage goes.
    views.py     Where the camera looks. Views are proposed, and one score picks among them.
    words.py     What the film says.
    shots.py     These three, put together for each shot.
    script.py    The lines of the script, which is the only thing that the director makes.

An *age* is a generation, counted from the first one of the film.
"""
