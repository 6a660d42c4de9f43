"""Merges duplicate rows in an SQLite database, and undoes such merges."""

from merging.errors import Conflict, MergeError, NotFound
from merging.merger import Merger

__all__ = ["Conflict", "MergeError", "Merger", "NotFound"]
