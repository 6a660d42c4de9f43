"""Splits a project's costs among its funds."""

from .ledger import LedgerError
from .project import Project

__all__ = ["LedgerError", "Project"]
