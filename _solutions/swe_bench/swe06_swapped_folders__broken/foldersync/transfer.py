"""Sends steps to the drive."""

from contextlib import suppress

from .drive import NameTaken


def send(drive, steps):
    """If somebody else has taken a name meanwhile, both folders are kept."""
    retries = []
    for step in steps:
        try:
            drive.take(step)
        except NameTaken:
            drive.take((*step[:3], f"{step[3]} (conflict)"))
            retries.append(("move", *step[1:]))
    for step in retries:
        with suppress(NameTaken):
            drive.take(step)
    return len(steps) + len(retries)
