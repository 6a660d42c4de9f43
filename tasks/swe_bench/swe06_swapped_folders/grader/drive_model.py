"""The drive's rules, as the one rule that a listing is always a proper tree."""


def is_tree(listing):
    if len({(parent, name.casefold()) for parent, name in listing.values()}) < len(listing):
        return False
    reached = {0}
    while more := {folder for folder, (parent, _) in listing.items() if parent in reached} - reached:
        reached |= more
    return len(reached) == len(listing) + 1


def differing(present, wanted):
    return [folder for folder in sorted({*present, *wanted}) if present.get(folder) != wanted.get(folder)]


def assert_leads_there(present, wanted, steps):
    listing = dict(present)
    for kind, folder, *entry in steps:
        assert kind in ("create", "move", "delete") and (folder in listing) == (kind != "create")
        assert present.get(folder) != wanted.get(folder)
        assert kind == "move" or (folder in wanted) == (kind == "create")
        listing.pop(folder, None)
        if kind != "delete":
            listing[folder] = tuple(entry)
        assert is_tree(listing)
    assert listing == wanted
    assert len(steps) <= 2 * len(differing(present, wanted))


def fewest_steps(present, wanted):
    """A folder that differs may go to its wanted entry or out of everybody's way, as often as it likes."""
    folders = sorted({*present, *wanted})
    level, goal = {tuple(map(present.get, folders))}, tuple(map(wanted.get, folders))
    seen, steps = set(level), 0
    while goal not in level:
        tried = {
            (*state[:place], entry, *state[place + 1 :])
            for state in level
            for place, folder in enumerate(folders)
            if present.get(folder) != wanted.get(folder)
            for entry in (wanted.get(folder), (0, f"aside {folder}"))
        } - seen
        seen |= tried
        level = {
            state
            for state in tried
            if is_tree({f: entry for f, entry in zip(folders, state, strict=True) if entry})
        }
        steps += 1
    return steps
