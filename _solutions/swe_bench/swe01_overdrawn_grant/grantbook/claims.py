"""What each fund has been invoiced."""

from collections import Counter


class Claims:
    def __init__(self):
        self._claimed = Counter()

    def claim(self, fund, table):
        due = sum(shares[fund] for _, shares in table) - self._claimed[fund]
        self._claimed[fund] += due
        return due
