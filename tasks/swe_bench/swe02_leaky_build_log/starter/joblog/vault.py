"""The secrets that are known, and how they may be spelt."""

from urllib.parse import quote

from .terminal import plain


class SecretError(ValueError):
    """A secret that cannot be hidden, or a name that is taken or unknown."""


class Vault:
    def __init__(self):
        self.spellings = {}
        self.hits = {}

    def add(self, name, value):
        """A secret is looked for as it would be shown, less its LFs, and as it would stand in a URL."""
        printed = plain(value).replace("\n", "")
        if name in self.spellings or not printed or "*" in value:
            raise SecretError(f"cannot add {name}")
        self.spellings[name] = list(dict.fromkeys([printed, quote(value, safe="")]))
        self.hits[name] = 0

    def remove(self, name):
        if name not in self.spellings:
            raise SecretError(f"{name} is not known")
        del self.spellings[name], self.hits[name]
