"""Why a call is refused."""


class ProgrammeError(Exception):
    """Any refusal. The programme is left as it was."""


class BadInput(ProgrammeError):
    """A name or a value that cannot be used."""


class Infeasible(ProgrammeError):
    """There is no schedule."""
