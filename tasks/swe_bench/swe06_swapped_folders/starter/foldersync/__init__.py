"""Syncs a tree of folders to a remote drive."""

from .client import Client
from .drive import Drive, NameTaken, Refused

__all__ = ["Client", "Drive", "NameTaken", "Refused"]
