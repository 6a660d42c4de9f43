"""Why a merge or an undo is refused."""


class MergeError(Exception):
    """Any refusal. The database is left as it was."""


class NotFound(MergeError):
    """A table, row or merge that does not exist."""


class Conflict(MergeError):
    """A change that the database's rules or present content forbid."""
