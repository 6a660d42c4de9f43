"""How two listings differ."""


def differing(present, wanted):
    return sorted(folder for folder in {*present, *wanted} if present.get(folder) != wanted.get(folder))


def step_to(listing, folder, entry):
    """The step that gives a folder this entry, or with None deletes it."""
    if entry is None:
        return ("delete", folder)
    return ("move" if folder in listing else "create", folder, *entry)
