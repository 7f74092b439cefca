"""The director. It watches a run, and writes a script that shows the point of the pattern.

    history.py   What happened: looks at the run, and the tracks and events in them.
    point.py     What it was for, and so which passages of the run to show.
                 It reads the history through reactions.py, conduits.py and endless.py.
    story.py     The values that hold its answer.
    pace.py      How fast each passage goes.
    views.py     Where the camera looks. Views are proposed, and one score picks among them.
    words.py     What the film says.
                 subject.py and file_names.py take its title and its credit from the file.
    shots.py     These three, put together for each shot.
    script.py    The lines of the script, which is the only thing that the director makes.

A *story* has one or more *passages*, in each of which the run goes forward. A passage is cut into
*beats* of a few seconds. A beat with its camera and its words is a *take*, which is one line of the
script. An *age* is a generation, counted from the first one of the film. places.py finds the boxes
around groups of cells.
"""
