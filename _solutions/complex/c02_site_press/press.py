"""An incremental site generator."""

from pressroom.site import Site
from pressroom.sources import SourceError

__all__ = ["Site", "SourceError"]
