"""Compares message schemas."""

from .examples import breaking_example
from .lint import redundant
from .model import Contract
from .release import bump, release_note
from .validation import accepts

__all__ = ["Contract", "accepts", "breaking_example", "bump", "redundant", "release_note"]
