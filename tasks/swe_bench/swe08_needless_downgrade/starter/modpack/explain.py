"""Why there is no selection."""

from .search import select


class Unsatisfiable(Exception):
    def __init__(self, wishes):
        super().__init__(f"cannot be installed together: {', '.join(wishes)}")
        self.wishes = wishes


def culprits(catalog, wishes):
    for mod in list(wishes):
        others = {other: versions for other, versions in wishes.items() if other != mod}
        if select(catalog, others, {}) is None:
            wishes = others
    return list(wishes)
