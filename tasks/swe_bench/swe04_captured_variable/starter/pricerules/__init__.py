"""Price formulas with shared helpers."""

from .book import Book
from .syntax import FormulaError

__all__ = ["Book", "FormulaError"]
