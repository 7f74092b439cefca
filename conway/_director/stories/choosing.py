"""Choosing the shots that show what a pattern does.

Every film opens with a pause that introduces the pattern. What follows depends on what was seen:

    It takes time to settle     each event slowly, the waits between them quickly, then the result
    It is a synthesis in steps  one step after another, each from its start, then the product
    It repeats from the start   whole periods, and then the stream or the trail if it makes one
    It was only seen to grow    ever faster and wider, until the shape of its growth is plain
    It was only seen to work    close on a working part, and then the whole of it; or a tour, if
                                it is a collection of separate objects

A pattern that is too large for its cells to be seen usually begins with a close view.
"""

from conway._director.growth import outlook_of
from conway._director.observing import Observation
from conway._director.pace import Takes
from conway._director.stories.repeating import Repeating
from conway._director.stories.settling import Settling
from conway._director.stories.unfinished import Unfinished
from conway._director.subject import Subject


def tell(seen: Observation, subject: Subject, shots: Takes, end: int | None) -> None:
    """Write the shots. `end` is the age at which the user wants the film to end, if any."""
    if end is not None:
        Unfinished(seen, subject, shots).until(end)
    elif seen.fate is None:
        story, outlook = Unfinished(seen, subject, shots), outlook_of(seen)
        (story.growth if outlook.spreads else story.machine)(outlook)
    elif (repeating := Repeating(seen, subject, shots)).begins_at_once(seen.fate):
        repeating.repetition(seen.fate)
    else:
        Settling(seen, subject, shots).settling(seen.fate)
