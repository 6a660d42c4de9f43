"""From readings to stays."""

from .clock import MINUTE

LONGEST_BREAK = 15 * MINUTE


def stays_of(readings):
    """(entry, exit) pairs from a set of (moment, whether it is an `in`)."""
    stays, entry = [], None
    for moment, is_in in sorted(readings):
        if is_in and entry is None:
            entry = stays.pop()[0] if stays and moment - stays[-1][1] <= LONGEST_BREAK else moment
        elif not is_in and entry is not None:
            stays.append((entry, moment))
            entry = None
    return stays
