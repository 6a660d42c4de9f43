"""Questions about a listing."""

ROOT = 0


def slot(entry):
    """No two folders can have the same slot."""
    parent, name = entry
    return parent, name.casefold()


def lineage(listing, folder):
    """The folder, its parent and so on, without the root."""
    while folder != ROOT:
        yield folder
        folder = listing[folder][0]


def depth(listing, folder):
    return len(list(lineage(listing, folder)))


def path(listing, folder):
    return "".join(f"/{listing[each][1]}" for each in reversed(list(lineage(listing, folder))))
