"""Releases, and whether they get on."""

from typing import NamedTuple


class Release(NamedTuple):
    mod: str
    version: int
    needs: dict
    clashes: dict
    fills: dict  # the version that it counts as, for its own mod and each that it replaces

    def meets(self, needs):
        return all(among(version, needs.get(mod)) for mod, version in self.fills.items())

    def objects_to(self, other):
        return not other.meets(self.needs) or any(
            mod in self.fills or (mod in self.clashes and among(version, self.clashes[mod]))
            for mod, version in other.fills.items()
        )


def among(version, versions):
    return versions is None or version in versions


def get_on(one, other):
    return not one.objects_to(other) and not other.objects_to(one)
