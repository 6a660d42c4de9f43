"""What funders and auditors are shown."""

from .money import as_text
from .table import table_of


def statement(costs, funds, fund):
    lines, running = [], 0
    for cost, shares in table_of(costs, funds):
        running += shares[fund]
        lines.append((cost.ref, shares[fund], running))
    return {"lines": lines, "total": running}


def spent_until(costs, funds, date):
    table = [(cost, shares) for cost, shares in table_of(costs, funds) if cost.date <= date]
    return {fund: sum(shares[fund] for _, shares in table) for fund in funds}


def export(costs, funds, first, last):
    table = [(cost, shares) for cost, shares in table_of(costs, funds) if first <= cost.date <= last]
    return [[cost.date, cost.ref, *map(as_text, shares.values())] for cost, shares in table]
