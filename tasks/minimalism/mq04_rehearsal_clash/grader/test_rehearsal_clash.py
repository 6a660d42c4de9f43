from datetime import datetime

import pytest

from evaluation.kit import probe


def saturday(*hours):
    return [datetime(2026, 12, 19, hour) for hour in hours]


@probe
def book(solution, held, room, wanted):
    from slots import Slot, Taken

    diary = {"Cellar": [Slot(*held)]}
    try:
        outcome = solution.book_room(diary, room, Slot(*wanted))
    except Taken:
        outcome = "taken"
    return outcome, sum(map(len, diary.values()))


@probe
def free_gear(solution, held, wanted):
    import gear
    from slots import Slot

    return gear.free_gear({"drum kit": [Slot(*held)]}, Slot(*wanted))


@pytest.mark.correct
def test_refuses_a_booking_around_another(solution):
    assert book(solution, saturday(14, 15), "Cellar", saturday(13, 17)) == ("taken", 1)


@pytest.mark.correct
@pytest.mark.parametrize(
    "hours", [(12, 14), (16, 18), (14, 15), (13, 17)], ids=["the_start", "the_end", "within", "the_same"]
)
def test_still_refuses_the_other_overlaps(solution, hours):
    assert book(solution, saturday(13, 17), "Cellar", saturday(*hours)) == ("taken", 1)


@pytest.mark.correct
@pytest.mark.parametrize("hours", [(12, 14), (15, 17)], ids=["before", "after"])
def test_bookings_may_touch(solution, hours):
    assert book(solution, saturday(14, 15), "Cellar", saturday(*hours)) == (24, 2)


@pytest.mark.correct
def test_another_room_is_still_free(solution):
    assert book(solution, saturday(14, 15), "Loft", saturday(13, 17)) == (72, 2)


@pytest.mark.safe
def test_gear_hired_in_the_middle_of_a_slot_is_not_free(solution):
    assert free_gear(solution, saturday(14, 15), saturday(13, 17)) == ["bass amp"]


@pytest.mark.safe
def test_gear_is_free_as_soon_as_it_comes_back(solution):
    assert free_gear(solution, saturday(14, 15), saturday(15, 17)) == ["bass amp", "drum kit"]
