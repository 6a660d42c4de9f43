"""Hides secrets in a build job's output."""

from .log import JobLog, scrub
from .vault import SecretError

__all__ = ["JobLog", "SecretError", "scrub"]
