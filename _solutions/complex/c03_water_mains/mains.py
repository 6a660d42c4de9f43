"""Valve planning for repairs to a water network."""

from waterworks.errors import BadNetwork, CannotIsolate, MainsError, Refused, UnknownName
from waterworks.network import Network

__all__ = ["BadNetwork", "CannotIsolate", "MainsError", "Network", "Refused", "UnknownName"]
