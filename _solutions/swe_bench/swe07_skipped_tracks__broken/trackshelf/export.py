"""The whole library, without holding a read open while the consumer works."""


def all_rows(shelf, order, batch, only):
    page = shelf.page(order, batch, only=only)
    while page["next"]:
        batch *= 2
        page = shelf.page(order, batch, only=only)
    yield from page["rows"]
