"""The form in which texts are compared. Indexes on disk depend on it, so `fold` must keep its results."""

import re
import unicodedata
from functools import cache

LINE_BREAK_IN_WORD = re.compile(r"(?<=\w)-[ \t]*\n\s*(?=\w)")
SPACING = re.compile(r"\s+")


@cache
def fold_character(char):
    parts = unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", char).casefold())
    return "".join(part for part in parts if unicodedata.category(part) not in ("Mn", "Cf"))


def fold(text):
    letters = "".join(map(fold_character, text))
    return SPACING.sub(" ", LINE_BREAK_IN_WORD.sub("", letters)).strip()
