"""Why the planner refuses a call."""


class MainsError(Exception):
    """Any refusal. The network is left as it was."""


class BadNetwork(MainsError):
    """A description that is no network."""


class UnknownName(MainsError):
    """A valve, pipe or job that does not exist."""


class Refused(MainsError):
    """A request that makes no sense."""


class CannotIsolate(MainsError):
    """Water reaches a pipe whatever is turned."""
