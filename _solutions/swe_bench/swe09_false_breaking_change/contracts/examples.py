"""Messages that show a difference."""

from .inclusion import smallest_outside
from .model import ROOT


def breaking_example(old, new):
    return smallest_outside(old, ROOT, new, ROOT)
