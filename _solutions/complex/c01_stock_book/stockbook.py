"""A first-in, first-out stock book whose history can be corrected."""

from stock.book import StockBook
from stock.errors import BookError, InvalidEntry, PeriodClosed, Shortage, UnknownEntry

__all__ = ["BookError", "InvalidEntry", "PeriodClosed", "Shortage", "StockBook", "UnknownEntry"]
