"""A tree of hard-linked files, with usage kept up to date in every directory.

Files with names in the same directories are counted together, as a bundle. A removed directory is only
unhooked, so that it can come back, and the names within it no longer count.
"""

from collections import Counter
from functools import partial, wraps
from math import inf


class PathError(Exception):
    """A path that leads nowhere, or to the wrong kind of thing."""


class QuotaError(Exception):
    def __init__(self, paths):
        super().__init__(paths)
        self.paths = paths


class File:
    def __init__(self, size):
        self.size, self.places = size, frozenset()

    def homes(self):
        return frozenset(directory for directory, _ in self.places)


class Shortcut:
    def __init__(self, text):
        self.text = text


class Directory:
    def __init__(self):
        self.entries, self.place, self.quota = {}, None, None
        self.usage = self.exclusive = 0
        self.shared = set()  # the bundles with names both inside and outside

    def lineage(self):
        directory = self
        while directory.place:
            yield directory
            directory = directory.place[0]
        yield directory

    def path(self):
        return "/" + "/".join(reversed([d.place[1] for d in self.lineage() if d.place]))


def _parts(path):
    return [part for part in path.split("/") if part]


def _expect(node, kind):
    if not isinstance(node, kind):
        raise PathError("missing, or the wrong kind of thing")
    return node


def _change(method):
    """Makes a method all or nothing, subject to quotas and undoable, unless it is a part of a batch."""

    @wraps(method)
    def atomic(tree, *arguments, **keywords):
        if tree._journal is not None:
            return method(tree, *arguments, **keywords)
        journal = tree._journal = []
        tree._before = {}
        try:
            method(tree, *arguments, **keywords)
            over = [
                d
                for d, usage in tree._before.items()
                if d.quota is not None and d.usage > max(d.quota, usage) and tree._holds(d)
            ]
        except PathError:
            _revert(journal)
            raise
        finally:
            tree._journal = None
        if over:
            _revert(journal)
            raise QuotaError(sorted(directory.path() for directory in over))
        tree._history.append(journal)
        return None

    return atomic


def _revert(journal):
    for step in reversed(journal):
        step()


class Tree:
    def __init__(self):
        self._root = Directory()
        self._bundles = Counter()  # the total size of the files with names in just these directories
        self._before = {}  # the usage of each directory that the present change has touched
        self._journal, self._history = None, []

    @_change
    def mkdir(self, new):
        self._relocate(self._directory(), None, self._entry(new, used=False))

    @_change
    def create(self, new, size):
        self._relocate(File(size), None, self._entry(new, used=False))

    @_change
    def shortcut(self, text, new):
        self._relocate(Shortcut(text), None, self._entry(new, used=False))

    @_change
    def link(self, path, new):
        self._relocate(self._find(path, File), None, self._entry(new, used=False))

    @_change
    def copy(self, path, new):
        source, place = self._find(path, (File, Directory)), self._entry(new, used=False)
        steps = []
        self._plan_copy(source, place, {}, steps)
        for node, place in steps:
            self._relocate(node, None, place)

    @_change
    def resize(self, path, size):
        file = self._find(path, File)
        self._journal.append(partial(self._set_file, file, file.size, file.places))
        self._set_file(file, size, file.places)

    @_change
    def remove(self, old):
        directory, name = place = self._entry(old, used=True)
        self._relocate(directory.entries[name], place, None)

    @_change
    def move(self, old, target):
        source, target = self._entry(old, used=True), self._entry(target, used=None)
        if source == target:
            return
        node, displaced = source[0].entries[source[1]], target[0].entries.get(target[1])
        if displaced and Directory in (type(node), type(displaced)):
            raise PathError("a directory neither replaces nor is replaced")
        if node in target[0].lineage():
            raise PathError("a directory cannot move within itself")
        if displaced:
            self._relocate(displaced, target, None)
        self._relocate(node, source, target)

    @_change
    def set_quota(self, path, limit):
        directory = self._find(path, Directory)
        self._journal.append(partial(setattr, directory, "quota", directory.quota))
        directory.quota = limit

    @_change
    def batch(self, changes):
        for name, *arguments in changes:
            getattr(self, name)(*arguments)

    def undo(self):
        if not self._history:
            return False
        _revert(self._history.pop())
        return True

    def names(self, path):
        return sorted(self._find(path, Directory).entries)

    def usage(self, path):
        return self._find(path, Directory).usage

    def exclusive(self, path):
        return self._find(path, Directory).exclusive

    def room(self, path):
        holders = self._holders(self._find(path, File).homes())
        return min((max(d.quota - d.usage, 0) for d in holders if d.quota is not None), default=None)

    def _find(self, path, kind):
        return _expect(self._walk(self._root, _parts(path), {}), kind)

    def _entry(self, path, used):
        *way, name = _parts(path) or ["."]
        directory = _expect(self._walk(self._root, way, {}), Directory)
        if name in (".", "..") or used not in (None, name in directory.entries):
            raise PathError(f"{path!r} is no such entry as is needed")
        return directory, name

    def _walk(self, node, parts, ends):
        """`ends` holds where each shortcut has led, or None while that is being found."""
        for part in parts:
            directory = _expect(node, Directory)
            if part == "..":
                node = directory.place[0] if directory.place else directory
            elif part != ".":
                node = directory.entries.get(part)
            if isinstance(node, Shortcut):
                if node not in ends:
                    ends[node] = None
                    start = self._root if node.text.startswith("/") else directory
                    ends[node] = self._walk(start, _parts(node.text), ends)
                node = ends[node]
        return node

    def _directory(self):
        directory = Directory()
        self._before[directory] = inf  # a new directory is exempt from its quota
        return directory

    def _plan_copy(self, node, place, copies, steps):
        if isinstance(node, File):
            steps.append((copies.setdefault(node, File(node.size)), place))
        elif isinstance(node, Shortcut):
            steps.append((Shortcut(node.text), place))
        else:
            steps.append((clone := self._directory(), place))
            for name, child in node.entries.items():
                self._plan_copy(child, (clone, name), copies, steps)

    def _holds(self, directory):
        return self._root in directory.lineage()

    def _holders(self, bundle):
        """For each directory in the tree, how many of the bundle's directories are within it."""
        holders = {}
        for home in bundle:
            if (lineage := list(home.lineage()))[-1] is self._root:
                for directory in lineage:
                    holders[directory] = holders.get(directory, 0) + 1
        return holders

    def _set_file(self, file, size, places):
        self._grow(file.homes(), -file.size)
        file.size, file.places = size, places
        self._grow(file.homes(), size)

    def _grow(self, bundle, change):
        self._bundles[bundle] += change
        self._count(bundle, change, self._bundles[bundle] > 0)

    def _relocate(self, node, old, new):
        """Takes a node from one place to another. None is no place."""
        bundles = list(node.shared) if isinstance(node, Directory) else []
        self._journal.append(partial(self._rehook, node, new, old, bundles))
        self._rehook(node, old, new, bundles)

    def _rehook(self, node, old, new, bundles):
        if old:
            del old[0].entries[old[1]]
        if new:
            new[0].entries[new[1]] = node
        if isinstance(node, File):
            self._set_file(node, node.size, (node.places - {old}) | ({new} - {None}))
        elif isinstance(node, Directory):
            for bundle in bundles:
                self._count(bundle, -self._bundles[bundle], False)
            node.place = new
            for place, change in ((old, -node.exclusive), (new, node.exclusive)):
                for directory in place[0].lineage() if place else ():
                    self._charge(directory, change, exclusive=True)
            for bundle in bundles:
                self._count(bundle, self._bundles[bundle], True)

    def _count(self, bundle, change, present):
        """Changes a bundle's part in the sums of every directory that holds it."""
        holders = self._holders(bundle)
        for directory, homes in holders.items():
            exclusive = homes == holders[self._root]
            self._charge(directory, change, exclusive)
            if not exclusive:
                (directory.shared.add if present else directory.shared.discard)(bundle)

    def _charge(self, directory, change, exclusive):
        self._before.setdefault(directory, directory.usage)
        directory.usage += change
        if exclusive:
            directory.exclusive += change
