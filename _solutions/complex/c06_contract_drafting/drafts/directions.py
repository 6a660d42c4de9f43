"""What `locate` prints. That depends on where it lands, so it is filled in last.

Its blank begins with two letters, which record what the filters have done to its case.
"""

import re

from drafts.numbering import Numbering
from drafts.survey import Spot

BLANK = "aA\ue002"
BLANKS = re.compile("([aA]{2})\ue002")
CASES = {"aA": str, "AA": str.upper, "aa": str.lower, "Aa": str.capitalize}


def fill_blanks(text: str, spots: list[Spot], numbering: Numbering) -> str:
    places = {id: place for place, id in enumerate(numbering.entries)}
    waiting = iter(spots)

    def direction(spot: Spot) -> str:
        if spot.target in spot.within:
            return "this clause"
        entry, shared = numbering.entries[spot.target], ""
        for around in map(numbering.entries.get, spot.within[1:]):
            if entry.path[: len(around.path)] == around.path:
                shared = around.number
        side = "above" if places[spot.target] < spot.clauses_before else "below"
        return f"{entry.number.removeprefix(shared)} {side}"

    return BLANKS.sub(lambda blank: CASES[blank[1]](direction(next(waiting))), text)
