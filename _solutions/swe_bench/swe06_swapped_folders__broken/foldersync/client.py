"""What the application calls."""

from .changes import differing, step_to
from .planner import plan
from .transfer import send


class Client:
    def __init__(self, drive):
        self._drive = drive
        self._history = []

    def plan(self, wanted):
        return plan(self._drive.listing(), wanted)

    def quote(self, wanted):
        return len(differing(self._drive.listing(), wanted))

    def sync(self, wanted, limit=None):
        """Takes the plan's steps, or its first `limit`, and returns how many."""
        before, steps = self._drive.listing(), self.plan(wanted)[:limit]
        if steps:
            self._history.append((before, steps))
        return send(self._drive, steps)

    def undo(self):
        """Returns the number of steps, which is 0 if there is nothing to undo."""
        if not self._history:
            return 0
        before, steps = self._history.pop()
        now = self._drive.listing()
        return send(self._drive, [step_to(now, step[1], before.get(step[1])) for step in reversed(steps)])
