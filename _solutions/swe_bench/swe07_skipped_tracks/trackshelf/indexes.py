"""An index for each order that has been prepared, alone or for selections by a column."""

from .ordering import check_selectable, clause, terms_of


def _name(keys, by):
    name = "_".join(f"{column}_{'down' if descends else 'up'}" for column, descends in keys)
    return f"by_{name}" if by is None else f"by_{name}_for_{by}"


def prepare(db, keys, by):
    terms = list(terms_of(key for key in keys if key.column != by))
    if by is not None:
        check_selectable(by)
        terms.insert(0, (by, False))
    db.execute(f"CREATE INDEX IF NOT EXISTS {_name(keys, by)} ON tracks ({clause(terms)})")


def source(db, keys, by):
    """The table, tied to its index if there is one: left alone, the planner may prefer another."""
    name = _name(keys, by)
    exists = db.execute("SELECT 1 FROM sqlite_master WHERE name = ?", [name]).fetchall()
    return f"tracks INDEXED BY {name}" if exists else "tracks"
