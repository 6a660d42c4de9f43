"""The search of the README, skipping only branches that are proven to hold no selection."""

from functools import cache, partial

from .dead_ends import DeadEnds, without
from .releases import get_on


def select(catalog, wishes, installed):
    """{mod: version} in the order of choosing, or None."""
    search = _Search(catalog, wishes, installed)
    return dict(each[:2] for each in search.chosen.values()) if search.extend() is None else None


def is_possible(catalog, wishes, mod, version):
    """Whether some selection has this very release, rather than a fork that counts as it."""
    search = _Search(catalog, wishes, {})
    release = search.chosen[mod] = next(
        each for each in catalog.releases(mod, {}) if each[:2] == (mod, version)
    )
    return release.meets(wishes) and search.extend() is None


class _Search:
    def __init__(self, catalog, wishes, installed):
        self._wishes, self._releases = wishes, cache(partial(catalog.releases, installed=installed))
        self._dead_ends = DeadEnds()
        self.chosen = {}  # by the mod that each was chosen to fill

    def extend(self):
        """Completes the selection and returns None, or returns a reason that the chosen releases fit."""
        mod, blame = self._next_mod()
        if mod is None:
            return None
        for release in self._releases(mod):
            reason = self._objection(release)
            if reason is None:
                self.chosen[mod] = release
                reason = self.extend()
                if reason is None:
                    return None
                del self.chosen[mod]
                if mod not in reason:
                    return reason
                self._dead_ends.add(reason)
                reason = without(reason, mod)
            for other, pairs in reason.items():
                blame[other] = blame.get(other, pairs) & pairs
        return blame

    def _next_mod(self):
        """The mod, and the releases that would call for it unless a wish does."""
        filled = {mod for release in self.chosen.values() for mod in release.fills}
        for caller, needs in [
            (None, self._wishes),
            *((name, each.needs) for name, each in self.chosen.items()),
        ]:
            for mod in needs:
                if mod not in filled:
                    return mod, {} if caller is None else self._all(
                        caller, lambda each, mod=mod: mod in each.needs
                    )
        return None, {}

    def _objection(self, release):
        if not release.meets(self._wishes):
            return {}
        for mod, other in self.chosen.items():
            if not get_on(release, other):
                return self._all(mod, lambda each: each is not release and not get_on(release, each))
        return self._dead_ends.against(release, self.chosen)

    def _all(self, mod, is_alike):
        """Blames every release that would have done the same in the place of the chosen one."""
        return {mod: {each[:2] for each in self._releases(mod) if is_alike(each)}}
