"""Pages through a music library."""

from .cursors import CursorError
from .schema import create_tables
from .shelf import Shelf

__all__ = ["CursorError", "Shelf", "create_tables"]
