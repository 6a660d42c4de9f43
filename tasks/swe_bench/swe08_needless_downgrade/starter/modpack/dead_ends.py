"""Releases that have been tried in vain, so that a tower is climbed only once."""


class DeadEnds:
    def __init__(self):
        self._releases = set()

    def add(self, release):
        self._releases.add((release.mod, release.version))

    def clear(self):
        self._releases.clear()

    def __contains__(self, release):
        return (release.mod, release.version) in self._releases
