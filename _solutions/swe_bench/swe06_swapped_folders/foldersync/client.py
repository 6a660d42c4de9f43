"""What the application calls."""

from .planner import plan
from .transfer import send


class Client:
    def __init__(self, drive):
        self._drive = drive
        self._history = []

    def plan(self, wanted):
        return plan(self._drive.listing(), wanted)

    def quote(self, wanted):
        return len(self.plan(wanted))

    def sync(self, wanted, limit=None):
        """Takes the plan's steps, or its first `limit`, and returns how many."""
        before, steps = self._drive.listing(), self.plan(wanted)[:limit]
        if steps:
            self._history.append(before)
        return send(self._drive, steps)

    def undo(self):
        """Returns the number of steps, which is 0 if there is nothing to undo."""
        return send(self._drive, self.plan(self._history.pop())) if self._history else 0
