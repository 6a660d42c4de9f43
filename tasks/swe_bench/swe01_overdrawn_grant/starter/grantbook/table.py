"""The table of shares that the views read."""

from .split import split_cost


def table_of(costs, funds):
    """A list of (cost, {fund: share})."""
    weights = list(funds.values())
    return [(cost, dict(zip(funds, split_cost(cost.cents, weights), strict=True))) for cost in costs]
