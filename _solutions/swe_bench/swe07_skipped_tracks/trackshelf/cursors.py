"""A place in an order, as text."""

import json
from base64 import urlsafe_b64decode, urlsafe_b64encode


class CursorError(ValueError):
    """Not a cursor of this order."""


def place_of(keys, row):
    return [row[key.column] for key in keys]


def encode(keys, row):
    text = json.dumps([keys, place_of(keys, row)], default=lambda blob: {"hex": blob.hex()})
    return urlsafe_b64encode(text.encode()).decode().rstrip("=")


def decode(keys, cursor):
    try:
        text = urlsafe_b64decode(cursor + "==")
        theirs, place = json.loads(text, object_hook=lambda blob: bytes.fromhex(blob["hex"]))
    except (ValueError, TypeError, KeyError) as error:
        raise CursorError("not a cursor") from error
    if theirs != [list(key) for key in keys] or not isinstance(place, list) or len(place) != len(keys):
        raise CursorError("a cursor of another order")
    return place
