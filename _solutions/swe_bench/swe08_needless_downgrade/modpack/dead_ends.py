"""What no selection holds. It is true of one set of wishes and one catalog.

A *reason* is {mod: set of (own mod, version)}: no selection fills each of these mods with one of its set.
"""

from collections import defaultdict


class DeadEnds:
    def __init__(self):
        self._partners = defaultdict(list)

    def add(self, reason):
        for mod, pairs in reason.items():
            partners = without(reason, mod)
            for pair in pairs:
                self._partners[pair].append(partners)

    def against(self, release, chosen):
        """A known reason, true of the chosen releases, that rules this one out; or None."""
        for partners in self._partners[release[:2]]:
            if all(mod in chosen and chosen[mod][:2] in pairs for mod, pairs in partners.items()):
                return partners
        return None


def without(reason, mod):
    return {other: pairs for other, pairs in reason.items() if other != mod}
