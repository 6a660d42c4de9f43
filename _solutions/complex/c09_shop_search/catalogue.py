"""A shop's search: a query language, facets and paging, all answered in SQL."""

from shop.errors import BadCursor, BadQuery, SearchError
from shop.search import Catalogue

__all__ = ["BadCursor", "BadQuery", "Catalogue", "SearchError"]
