"""The form in which texts are compared. Indexes on disk depend on it, so `fold` must keep its results."""

import re
import unicodedata
from functools import cache

LINE_BREAK_IN_WORD = re.compile(r"(?<=\w)-[ \t]*\n\s*(?=\w)")
SPACING = re.compile(r"\s+")
DOUBTFUL_HYPHEN = "\xad"  # no character folds to it
OUTER_SPACE = re.compile(r"\A | \Z")


@cache
def fold_character(char):
    parts = unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", char).casefold())
    return "".join(part for part in parts if unicodedata.category(part) not in ("Mn", "Cf"))


def is_accent(char):
    return unicodedata.category(char) == "Mn" and not fold_character(char)


def _replace(pattern, replacement, letters, origins):
    kept, done = [], 0
    for match in pattern.finditer(letters):
        kept += origins[done : match.start() + len(replacement)]
        done = match.end()
    return pattern.sub(replacement, letters), kept + origins[done:]


def fold_with_origins(text):
    """The folded page with DOUBTFUL_HYPHENs, and the place in `text` that each of its letters comes from."""
    letters = "".join(map(fold_character, text))
    origins = [place for place, char in enumerate(text) for _ in fold_character(char)]
    for pattern, replacement in ((LINE_BREAK_IN_WORD, DOUBTFUL_HYPHEN), (SPACING, " "), (OUTER_SPACE, "")):
        letters, origins = _replace(pattern, replacement, letters, origins)
    return letters, origins


def fold(text):
    return fold_with_origins(text)[0].replace(DOUBTFUL_HYPHEN, "")
