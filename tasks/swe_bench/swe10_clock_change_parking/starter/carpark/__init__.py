"""Invoices for a car park."""

from .park import CarPark
from .tariff import Tariff
from .zone import Zone

__all__ = ["CarPark", "Tariff", "Zone"]
