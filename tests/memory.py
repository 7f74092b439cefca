"""Measuring the memory that a film needs."""

import gc
import tracemalloc


def peaks(make_film, *lengths):
    """The most bytes in use while the frames are drawn, for a film of each length.

    Python keeps up to 2,000 spare tuples of each size, and a garbage collection frees them. That
    store would look like growth while it fills, so we fill it first and let nothing empty it.
    """
    found = []
    gc.disable()
    try:
        sum(1 for _ in make_film(2))
        spare = [(None,) * size for size in range(2, 21) for _ in range(2500)]
        spare += [(number,) for number in range(2500)]
        del spare
        for length in lengths:
            tracemalloc.start()
            sum(1 for _ in make_film(length))
            found.append(tracemalloc.get_traced_memory()[1])
            tracemalloc.stop()
    finally:
        gc.enable()
    return found
