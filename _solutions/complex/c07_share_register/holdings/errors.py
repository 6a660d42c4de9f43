"""The one way in which the register refuses."""


class RegisterError(ValueError):
    """An unknown name, or a record that cannot be true. The register is left as it was."""
