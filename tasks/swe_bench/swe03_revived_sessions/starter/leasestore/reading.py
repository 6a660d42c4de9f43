"""What records mean."""

from functools import partial

from .records import COPY, PUT, TOUCH
from .views import View


def history_of(segments, key):
    for segment in reversed(segments):
        yield from segment.history(key)


def deciding(history, view):
    """The newest record in view that is no touch, and the newest touch after it. Either may be None."""
    touch = None
    for record in history:
        if record.version > view.version:
            continue
        if record.kind != TOUCH:
            return record, touch
        touch = touch or record
    return None, touch


def trail(key, history, view):
    """(base, touch, view) for the key, for its source if it is a copy, and so on.

    `history(key)` gives the records that bear on a key, newest first.
    """
    while True:
        base, touch = deciding(history(key), view)
        yield base, touch, view
        if base is None or base.kind != COPY:
            return
        key, view = base.value, View(base.version - 1, base.time)


def read(key, history, view):
    """(value, version, expires) or None. A touch replaces the expiry of the put or copy before it.

    A copy has its own version, and the value and expiry that its source had. If the source reads as None
    there, so does the copy.
    """
    steps = list(trail(key, history, view))
    origin = steps[-1][0]
    if origin is None or origin.kind != PUT:
        return None
    expires = origin.expires
    for _, touch, moment in reversed(steps):
        expires = touch.expires if touch else expires
        if expires is not None and expires <= moment.time:
            return None
    return origin.value, steps[0][0].version, expires


def scan(prefix, segments, view):
    keys = {key for segment in segments for key in segment.by_key if key.startswith(prefix)}
    found = {key: read(key, partial(history_of, segments), view) for key in sorted(keys)}
    return {key: entry for key, entry in found.items() if entry}
