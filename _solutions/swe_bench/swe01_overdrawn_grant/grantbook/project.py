"""The public face of the package. Dates are ISO text."""

from . import views
from .claims import Claims
from .ledger import Cost, Ledger, LedgerError
from .table import table_of


class Project:
    def __init__(self, funds):
        if not any(funds.values()) or min(funds.values()) < 0:
            raise LedgerError("weights cannot be negative, and one must be positive")
        self._funds = dict(funds)
        self._ledger = Ledger()
        self._claims = Claims()

    def book(self, ref, date, cents):
        self._ledger = self._ledger.adding(Cost(ref, date, cents))

    def void(self, ref):
        """Take a cost out, as if it had never been booked."""
        self._ledger = self._ledger.without(ref)

    def preview(self, date, cents):
        """The shares that such a cost would show if it were booked now. Changes nothing."""
        trial = Cost(None, date, cents)
        return dict(table_of(self._ledger.adding(trial).costs, self._funds))[trial]

    def issue(self):
        table = table_of(self._ledger.costs, self._funds)
        self._ledger = Ledger(cost._replace(issued=tuple(shares.values())) for cost, shares in table)

    def shares(self):
        return {cost.ref: shares for cost, shares in table_of(self._ledger.costs, self._funds)}

    def statement(self, fund):
        """`lines` of (ref, share, running total), and the `total`."""
        return views.statement(self._ledger.costs, self._funds, fund)

    def spent_until(self, date):
        """Each fund's running total at the end of that date."""
        return views.spent_until(self._ledger.costs, self._funds, date)

    def export(self, first="0000", last="9999"):
        """Rows of text (date, ref, each share) for the costs from one date to another, both included."""
        return views.export(self._ledger.costs, self._funds, first, last)

    def claim(self, fund):
        return self._claims.claim(fund, table_of(self._ledger.costs, self._funds))
