"""One player's mods."""

from .explain import Unsatisfiable, culprits
from .search import is_possible, select


class Pack:
    def __init__(self, catalog):
        self._catalog = catalog
        self._wishes = {}
        self._installed = {}

    def installed(self):
        return dict(self._installed)

    def install(self, wishes):
        """Replaces the wishes and the selection. If that is impossible, both stay as they were."""
        selection = select(self._catalog, wishes, self._installed)
        if selection is None:
            raise Unsatisfiable(culprits(self._catalog, wishes))
        self._wishes, self._installed = dict(wishes), selection
        return self.installed()

    def choices(self, mod):
        """Its own releases' versions, highest first, that could be installed with all present wishes met."""
        return [
            version
            for version in self._catalog.versions(mod)
            if is_possible(self._catalog, self._wishes, mod, version)
        ]
