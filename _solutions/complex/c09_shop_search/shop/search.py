"""The statements behind a page of results and its facets."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import date
from typing import Any

from sqlalchemy import Connection, Engine, FromClause, Select, func, select

from shop.errors import BadQuery
from shop.items import Items, casefold, folded
from shop.language import Compound, parse
from shop.paging import Cursors, Order
from shop.tables import tag

FACETS = ("brand", "colour", "size", "tag", "in")


class Catalogue:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine

    def search(
        self, query: str, day: date, *, sort: Sequence[str] = (), limit: int = 20, cursor: str | None = None
    ) -> dict[str, Any]:
        if limit < 1:
            raise BadQuery("a page holds at least one product")
        matches = _matches(Items(day), parse(query))
        order, cursors = Order.of(matches, sort), Cursors(query, day.isoformat(), sort)
        backward, position = (False, None) if cursor is None else cursors.read(cursor)
        travel = order.flipped() if backward else order
        page = select(matches).order_by(*(key.clause() for key in travel.keys)).limit(limit)
        if position:
            page = page.where(travel.beyond(position))
        with self._connection() as connection:
            rows = connection.execute(page).all()[:: -1 if backward else 1]
            counts = [func.count()]
            if rows:
                first, last = order.position(rows[0]), order.position(rows[-1])
                counts += [
                    func.count().filter(order.flipped().beyond(first)),
                    func.count().filter(order.beyond(last)),
                ]
            total, *around = connection.execute(select(*counts).select_from(matches)).one()
        before, after = around or (0, 0)
        return {
            "products": [(row.id, row.name, row.price) for row in rows],
            "total": total,
            "next": cursors.write(False, last) if after else None,
            "previous": cursors.write(True, first) if before else None,
        }

    def facets(self, query: str, day: date) -> dict[str, list[tuple[str, int]]]:
        tree, items = parse(query), Items(day)
        with self._connection() as connection:
            return {
                field: [tuple(row) for row in connection.execute(_facet(items, tree, field))]
                for field in FACETS
            }

    @contextmanager
    def _connection(self) -> Iterator[Connection]:
        with self._engine.connect() as connection:
            # The pool may hold connections that are older than any listener of ours.
            driver = connection.connection.driver_connection
            driver.create_function("shop_casefold", 1, casefold, deterministic=True)
            yield connection


def _matches(items: Items, tree: Compound) -> FromClause:
    item = items.table.c
    return (
        select(
            item.id,
            item.name,
            item.rating,
            folded(item.name).label("name_key"),
            folded(item.brand).label("brand_key"),
            func.min(item.price).label("price"),
        )
        .where(items.condition(tree))
        .group_by(item.id)
        .cte("matches")
    )


def _facet(items: Items, tree: Compound, field: str) -> Select:
    item = items.table.c
    column = item[{"tag": "id", "in": "category"}.get(field, field)].label("value")
    chosen = select(item.id, column).where(items.condition(tree.relaxed(field))).distinct().subquery()
    source, value = chosen, folded(chosen.c.value)
    if field == "tag":
        source, value = chosen.join(tag, tag.c.product == chosen.c.id), folded(tag.c.name)
    elif field == "in":
        source, value = (
            chosen.join(items.headings, items.headings.c.id == chosen.c.value),
            items.headings.c.name,
        )
    count = func.count(chosen.c.id.distinct())
    return (
        select(value, count)
        .select_from(source)
        .where(value.is_not(None))
        .group_by(value)
        .order_by(count.desc(), value)
    )
