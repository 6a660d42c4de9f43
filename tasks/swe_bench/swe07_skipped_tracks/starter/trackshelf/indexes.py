"""An index for each order that has been prepared."""

from .ordering import check_selectable, clause, terms_of


def prepare(db, keys, by):
    name = "_".join(f"{column}_{'down' if descends else 'up'}" for column, descends in keys)
    terms = list(terms_of(keys))
    if by is not None:
        check_selectable(by)
        name, terms = f"{name}_for_{by}", [(by, False), *terms]
    db.execute(f"CREATE INDEX IF NOT EXISTS by_{name} ON tracks ({clause(terms)})")
