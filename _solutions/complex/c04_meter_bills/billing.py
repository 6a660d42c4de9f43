"""Electricity bills from register readings."""

from metering.biller import Biller
from metering.errors import BillingError

__all__ = ["Biller", "BillingError"]
