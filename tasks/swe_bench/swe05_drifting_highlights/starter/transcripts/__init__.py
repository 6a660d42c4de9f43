"""Search in scanned transcripts."""

from .folding import fold
from .page import Page

__all__ = ["Page", "fold"]
