"""A place in an order, as text."""

import json
from base64 import urlsafe_b64decode, urlsafe_b64encode


class CursorError(ValueError):
    """Not a cursor of this order."""


def encode(keys, row):
    return urlsafe_b64encode(json.dumps([keys, row[keys[0].column]]).encode()).decode().rstrip("=")


def decode(keys, cursor):
    try:
        theirs, place = json.loads(urlsafe_b64decode(cursor + "=="))
    except (ValueError, TypeError) as error:
        raise CursorError("not a cursor") from error
    if theirs != [list(key) for key in keys]:
        raise CursorError("a cursor of another order")
    return place
