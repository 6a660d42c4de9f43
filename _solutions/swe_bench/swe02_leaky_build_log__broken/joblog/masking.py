"""Hides occurrences of secrets."""

import re
from itertools import groupby

MASK = "***"


def mask(text, vault):
    hidden = set()
    for name, spellings in vault.spellings.items():
        for spelling in spellings:
            for match in re.finditer("(?=({}))".format("\n*".join(map(re.escape, spelling))), text):
                vault.hits[name] += 1
                hidden.update(range(*match.span(1)))
    runs = groupby(range(len(text)), key=hidden.__contains__)
    return "".join(MASK if is_hidden else "".join(text[place] for place in run) for is_hidden, run in runs)
