"""Sends steps to the drive."""

from .drive import NameTaken


def send(drive, steps):
    """If somebody else has taken a name meanwhile, both folders are kept."""
    for step in steps:
        try:
            drive.take(step)
        except NameTaken:
            drive.take((*step[:3], f"{step[3]} (conflict)"))
    return len(steps)
