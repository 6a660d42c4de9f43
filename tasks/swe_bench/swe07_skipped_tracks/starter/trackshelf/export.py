"""The whole library, without holding a read open while the consumer works."""


def all_rows(shelf, order, batch, only):
    page = shelf.page(order, batch, only=only)
    yield from page["rows"]
    while page["next"]:
        page = shelf.page(order, batch, after=page["next"], only=only)
        yield from page["rows"]
