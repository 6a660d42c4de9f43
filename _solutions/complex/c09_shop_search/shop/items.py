"""Items with their prices on a day, and queries as conditions on them."""

import operator
from datetime import date

from sqlalchemy import ColumnElement, FromClause, Select, Text, and_, func, literal, not_, or_, select, true

from shop.language import Compound, Node, Test
from shop.tables import category, offer, product, tag, variant

COMPARISONS = {":": operator.eq, "<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}


def casefold(text: str | None) -> str | None:
    return None if text is None else text.casefold()


def folded(column: ColumnElement) -> ColumnElement:
    return func.shop_casefold(column, type_=Text)


class Items:
    def __init__(self, day: date) -> None:
        own = select(category.c.id, category.c.id.label("above"), literal(0).label("steps"))
        lineage = own.cte("lineage", recursive=True)
        upward = select(lineage.c.id, category.c.parent, lineage.c.steps + 1)
        self._lineage = lineage.union_all(upward.where(category.c.id == lineage.c.above))
        named = select(self._lineage.c.id, folded(category.c.name).label("name")).distinct()
        # For each category, its own name and those above it.
        self.headings = named.where(category.c.id == self._lineage.c.above).cte("heading")
        self._discounts = self._discounts_on(day.isoformat())
        percent = func.coalesce(self._discounts.c.percent, 0)
        self.table = (
            select(
                *product.c,
                variant.c.id.label("variant"),
                variant.c.colour,
                variant.c.size,
                variant.c.stock,
                (variant.c.cents * (100 - percent) // 100).label("price"),
            )
            .select_from(product)
            .outerjoin(variant, variant.c.product == product.c.id)
            .outerjoin(self._discounts, self._discounts.c.id == product.c.category)
            .cte("item")
        )

    def _discounts_on(self, day: str) -> FromClause:
        lineage = self._lineage
        place = func.row_number().over(
            partition_by=lineage.c.id, order_by=[lineage.c.steps, offer.c.percent.desc()]
        )
        ranked = (
            select(lineage.c.id, offer.c.percent, place.label("place"))
            .join_from(lineage, offer, offer.c.category == lineage.c.above)
            .where(offer.c.first_day <= day, func.coalesce(offer.c.last_day, day) >= day)
            .subquery()
        )
        return select(ranked.c.id, ranked.c.percent).where(ranked.c.place == 1).cte("discount")

    def condition(self, node: Node) -> ColumnElement:
        """Never NULL. Subqueries stand alone, so each is worked out once for all items."""
        if not isinstance(node, Compound):
            return self._test(node).is_(true())
        parts = [self.condition(part) for part in node.parts]
        match node.kind:
            case "and":
                return and_(true(), *parts)
            case "or":
                return or_(*parts)
            case "not":
                return not_(*parts)
            case "cheapest":
                item = self.table.c
                place = func.rank().over(partition_by=item.id, order_by=item.price).label("place")
                ranked = select(item.variant, place).where(item.price.is_not(None), *parts).cte()
                return item.variant.in_(select(ranked.c.variant).where(ranked.c.place == 1)).is_(true())
            case _:
                owners = select(self.table.c.id).where(*parts).cte()
                return self.table.c.id.in_(select(owners.c.id))

    def _test(self, test: Test) -> ColumnElement:
        item = self.table.c
        match test.field:
            case "name":
                return func.instr(folded(item.name), test.value) > 0
            case "tag":
                return item.id.in_(
                    select(tag.c.product).where(folded(tag.c.name) == test.value).correlate(None)
                )
            case "in":
                return item.category.in_(self._categories_under(test.value))
            case "brand" | "colour" | "size":
                return folded(item[test.field]) == test.value
            case _:
                return COMPARISONS[test.operator](item[test.field], test.value)

    def _categories_under(self, name: str) -> Select:
        return select(self.headings.c.id).where(self.headings.c.name == name)
