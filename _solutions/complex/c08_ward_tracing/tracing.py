"""Contact tracing from a hospital's bed records."""

from wards.errors import RecordError
from wards.hospital import Hospital

__all__ = ["Hospital", "RecordError"]
