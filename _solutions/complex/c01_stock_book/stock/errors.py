"""Why the book refuses a call."""


class BookError(Exception):
    """Any refusal. The book is left as it was."""


class UnknownEntry(BookError):
    """A ref that is not in the book."""


class InvalidEntry(BookError):
    """An entry that makes no sense, whatever the stock."""


class PeriodClosed(BookError):
    """A change to a day that has been closed."""


class Shortage(BookError):
    """A history that could not have happened."""
