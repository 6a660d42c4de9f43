"""When to come."""

from .billing import price
from .clock import MINUTE
from .tariff import DAY


def cheapest_entry(tariff, first, last, minutes):
    entries = (first + wait * MINUTE for wait in range(min((last - first) // MINUTE + 1, DAY)))
    return min(entries, key=lambda entry: price(tariff, entry, entry + minutes * MINUTE))
