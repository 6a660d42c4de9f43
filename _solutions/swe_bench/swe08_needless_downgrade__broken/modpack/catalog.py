"""All that can be installed. Many packs share one catalog."""

from .dead_ends import DeadEnds
from .releases import Release


class Catalog:
    def __init__(self):
        self._releases = {}
        self.dead_ends = DeadEnds()

    def publish(self, mod, version, needs=None, clashes=None, replaces=None):
        fills = {**(replaces or {}), mod: version}
        release = Release(mod, version, dict(needs or {}), dict(clashes or {}), fills)
        if mod in (replaces or {}) or fills.keys() & {*release.needs, *release.clashes}:
            raise ValueError("a release cannot name a mod that it fills")
        self._releases.setdefault(mod, {})[version] = release
        self.dead_ends.clear()

    def withdraw(self, mod, version):
        del self._releases[mod][version]

    def versions(self, mod):
        """Of its own releases, highest first. A mod that nobody has published has none."""
        return sorted(self._releases.get(mod, {}), reverse=True)

    def releases(self, mod, installed):
        """Those that fill the mod, in the order of trying."""
        found = (each for own in self._releases.values() for each in own.values() if mod in each.fills)
        return sorted(
            found,
            key=lambda each: (
                installed.get(each.mod) != each.version,
                each.mod != mod,
                each.mod,
                -each.version,
            ),
        )
