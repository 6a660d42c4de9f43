"""A log-structured store for things that expire."""

from .store import Store

__all__ = ["Store"]
