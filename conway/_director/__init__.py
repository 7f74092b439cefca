"""The director, which writes the script of a film from what a pattern is seen to do.

`observing.py` runs the pattern, with the help of `novelty.py`. `stories/` chooses the shots,
`pace.py` times them, `words.py` writes their text, and `script.py` puts it all into lines.
The other files each find one thing for the story, such as a title, a view or a synthesis's steps.
"""
