"""A dated register of shareholdings that sees through chains and circles of companies."""

from holdings.errors import RegisterError
from holdings.register import Register

__all__ = ["Register", "RegisterError"]
