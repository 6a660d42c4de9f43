"""Booking a rehearsal room."""

from rates import charge
from slots import Slot, Taken, clashes


def book_room(diary: dict[str, list[Slot]], room: str, wanted: Slot) -> float:
    """Enters the booking, and returns its price."""
    bookings = diary.setdefault(room, [])
    if any(clashes(wanted, held) or clashes(held, wanted) for held in bookings):
        raise Taken(room)
    bookings.append(wanted)
    return charge(room, wanted)
