"""Chooses versions of mods."""

from .catalog import Catalog
from .explain import Unsatisfiable
from .pack import Pack

__all__ = ["Catalog", "Pack", "Unsatisfiable"]
