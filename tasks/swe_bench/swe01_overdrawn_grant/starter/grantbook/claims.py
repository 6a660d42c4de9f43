"""What each fund has been invoiced."""

from collections import Counter


class Claims:
    def __init__(self):
        self._amounts = Counter()
        self._seen = {}

    def note_void(self, ref):
        for fund, share in self._seen.pop(ref, {}).items():
            self._amounts[fund] -= share

    def claim(self, fund, table):
        due = self._amounts.pop(fund, 0)
        for cost, shares in table:
            seen = self._seen.setdefault(cost.ref, {})
            if fund not in seen:
                seen[fund] = shares[fund]
                due += shares[fund]
        return due
