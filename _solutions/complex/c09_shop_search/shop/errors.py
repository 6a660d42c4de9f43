"""Why a search is refused."""


class SearchError(Exception):
    """Any refusal."""


class BadQuery(SearchError):
    """A query, sort or limit that cannot be understood."""


class BadCursor(SearchError):
    """A cursor that does not belong to this search."""
