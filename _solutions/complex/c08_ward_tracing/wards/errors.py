"""The one way in which tracing refuses."""


class RecordError(ValueError):
    """Records or parameters that cannot be used."""
