"""Growth is tested by counting calls, which unlike time is the same on every run."""

import sys


def calls_in(work, of=None):
    """Of any function, or of one that is built in."""
    count = 0

    def note(frame, event, argument):
        nonlocal count
        count += event in ("call", "c_call") and (of is None or argument is of)

    sys.setprofile(note)
    try:
        work()
    finally:
        sys.setprofile(None)
    return count


def growth(prepare, size):
    """How many times the calls rise when the size rises tenfold. `prepare(size)` returns the work to count."""
    prepare(size)()  # the first may import or compile what it needs
    return calls_in(prepare(10 * size)) / calls_in(prepare(size))
