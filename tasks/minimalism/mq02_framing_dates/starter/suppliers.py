"""Stock that we order in."""

from datetime import date

from opening import open_days_after

LEAD_DAYS = {"moulding": 3, "glass": 2, "mountboard": 4}


def chase_on(material: str, ordered: date) -> date:
    return open_days_after(ordered, LEAD_DAYS[material] + 1)
