"""The equipment that a band can hire with a room."""

from slots import Slot, clashes

GEAR = ("bass amp", "drum kit")


def free_gear(hires: dict[str, list[Slot]], wanted: Slot) -> list[str]:
    return [item for item in GEAR if not any(clashes(wanted, held) for held in hires.get(item, []))]
