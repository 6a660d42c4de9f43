"""What things cost, in pounds an hour."""

from slots import Slot

HOURLY = {"Cellar": 12, "Loft": 18, "drum kit": 4, "bass amp": 2}


def charge(item: str, slot: Slot) -> float:
    return HOURLY[item] * slot.hours
