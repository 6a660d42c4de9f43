"""The table of shares that the views read."""

from .split import split_costs


def table_of(costs, funds):
    """A list of (cost, {fund: share}). Shares depend on one another, so `costs` must be a whole ledger."""
    rows = split_costs(costs, list(funds.values()))
    return [(cost, dict(zip(funds, row, strict=True))) for cost, row in zip(costs, rows, strict=True)]
