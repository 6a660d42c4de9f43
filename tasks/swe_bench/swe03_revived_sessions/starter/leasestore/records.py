"""What is written."""

from typing import NamedTuple

PUT, TOUCH, COPY, DELETE, WIPE = "put", "touch", "copy", "delete", "wipe"


class Record(NamedTuple):
    version: int
    kind: str
    key: str  # for a wipe, the prefix of the keys that it deletes
    value: object = None  # for a copy, the key of its source
    expires: int | None = None  # None is never
    time: int = 0  # when it was written
