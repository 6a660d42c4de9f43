"""Reads and writes the page lists of a book's index."""

import re
from collections.abc import Iterable
from itertools import groupby

Page = tuple[int, int]  # the part of the book, and the number within it

FRONT, BODY = 0, 1
UNITS = ["", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix"]
TENS = ["", "x", "xx", "xxx", "xl", "l", "lx", "lxx", "lxxx", "xc"]
NUMERALS = {n: "c" * (n // 100) + TENS[n // 10 % 10] + UNITS[n % 10] for n in range(1, 400)}
VALUES = {numeral: n for n, numeral in NUMERALS.items()}


class PageError(ValueError):
    """Text that is no page, or no range of pages."""


def expand(text: str) -> list[str]:
    pages: set[Page] = set()
    for item in text.split(",") if text.strip(" ") else []:
        pages.update(_item(item.strip(" ")))
    return [_name(page) for page in sorted(pages)]


def condense(pages: Iterable[str]) -> str:
    ordered = sorted({_page(name) for name in pages})
    items = []
    for _, group in groupby(enumerate(ordered), key=lambda pair: pair[1][1] - pair[0]):
        run = [page for _, page in group]
        items += [_range(run[0], run[-1])] if len(run) >= 3 else map(_name, run)
    return ", ".join(items)


def _page(name: str) -> Page:
    if name in VALUES:
        return FRONT, VALUES[name]
    if re.fullmatch(r"[1-9][0-9]*", name):
        return BODY, int(name)
    raise PageError(f"not a page: {name!r}")


def _name(page: Page) -> str:
    part, number = page
    return NUMERALS[number] if part == FRONT else str(number)


def _item(item: str) -> list[Page]:
    first, dash, last = item.partition("-")
    part, start = _page(first)
    if not dash:
        return [(part, start)]
    if part == BODY and 0 < len(last) < len(first):
        last = first[: -len(last)] + last
    last_part, end = _page(last)
    if last_part != part or end <= start:
        raise PageError(f"not a range: {item!r}")
    return [(part, number) for number in range(start, end + 1)]


def _range(start: Page, end: Page) -> str:
    first, last = _name(start), _name(end)
    part, number = start
    if part == BODY and len(first) == len(last) and number >= 100 and number % 100:
        kept = 1 if first[-2] == "0" else 2
        while first[:-kept] != last[:-kept]:
            kept += 1
        last = last[-kept:]
    return f"{first}-{last}"
