"""How two listings differ."""

from .listing import slot


def differing(present, wanted):
    def place(listing, folder):
        return slot(listing[folder]) if folder in listing else None

    return sorted(folder for folder in {*present, *wanted} if place(present, folder) != place(wanted, folder))


def step_to(listing, folder, entry):
    """The step that gives a folder this entry, or with None deletes it."""
    if entry is None:
        return ("delete", folder)
    return ("move" if folder in listing else "create", folder, *entry)
