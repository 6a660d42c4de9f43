"""Waiting out a cache cooldown in the terminal."""

import math
import time
from collections.abc import Callable

import rich

_SECONDS_BETWEEN_LINES = 30


def count_down(seconds_left: Callable[[], float]) -> None:
    """Returns once `seconds_left` gives 0. It is asked throughout, since another process can prolong it."""
    if not (left := seconds_left()):
        return
    console, next_line = rich.get_console(), 0.0
    with console.status(_words(left)) as status:  # shows nothing in a pipe
        while left:
            status.update(_words(left))
            if not console.is_terminal and time.monotonic() >= next_line:
                print(_words(left), flush=True)
                next_line = time.monotonic() + _SECONDS_BETWEEN_LINES
            time.sleep(min(left, 0.5))
            left = seconds_left()


def _words(left: float) -> str:
    minutes, seconds = divmod(math.ceil(left), 60)
    return f"Cache cooldown: {minutes}:{seconds:02} left"
