"""The remote drive. A step is ("create", id, parent, name), ("move", id, parent, name) or ("delete", id)."""

from .listing import ROOT, lineage, path, slot


class Refused(Exception):
    """The step was not taken."""


class NameTaken(Refused):
    """Another folder has that name there."""


class Drive:
    def __init__(self, listing):
        self._listing = dict(listing)
        self.steps = []

    def listing(self):
        return dict(self._listing)

    def paths(self):
        return {folder: path(self._listing, folder) for folder in self._listing}

    def take(self, step):
        kind, folder, *entry = step
        if (folder in self._listing) == (kind == "create"):
            raise Refused(f"cannot {kind} {folder}")
        if kind == "delete":
            if any(parent == folder for parent, _ in self._listing.values()):
                raise Refused(f"{folder} has subfolders")
            del self._listing[folder]
        else:
            self._check_place(folder, entry)
            self._listing[folder] = tuple(entry)
        self.steps.append(tuple(step))

    def _check_place(self, folder, entry):
        parent = entry[0]
        if parent != ROOT and parent not in self._listing:
            raise Refused(f"there is no folder {parent}")
        if folder in lineage(self._listing, parent):
            raise Refused(f"{folder} would be inside itself")
        if any(slot(theirs) == slot(entry) for other, theirs in self._listing.items() if other != folder):
            raise NameTaken(entry[1])
