"""Puts the steps in order."""

from .changes import differing, step_to
from .listing import depth


def plan(present, wanted):
    def turn(folder):
        return (0, depth(wanted, folder)) if folder in wanted else (1, -depth(present, folder))

    return [
        step_to(present, folder, wanted.get(folder))
        for folder in sorted(differing(present, wanted), key=turn)
    ]
