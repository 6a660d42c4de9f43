"""Orders, as SQL."""

from typing import NamedTuple

from .schema import COLUMNS


class Key(NamedTuple):
    column: str
    descends: bool


def keys_of(order):
    keys = [Key(item.removeprefix("-"), item.startswith("-")) for item in order]
    columns = [key.column for key in keys]
    if not set(columns) <= set(COLUMNS) or len(set(columns)) < len(columns):
        raise ValueError(f"cannot sort by {order}")
    return keys[: columns.index("id") + 1] if "id" in columns else [*keys, Key("id", False)]


def check_selectable(column):
    if column not in COLUMNS[1:]:
        raise ValueError(f"cannot select by {column}")


def terms_of(keys):
    """(expression, descends) for each term of the ORDER BY clause, and of the index."""
    for column, descends in keys:
        if column != "id":
            yield f"({column} IS NULL)", False
        yield column, descends


def clause(terms, backwards=False):
    return ", ".join(
        f"{expression} {'DESC' if descends != backwards else 'ASC'}" for expression, descends in terms
    )
