"""Puts the steps in order, and parks a folder at the root where no order will do."""

from itertools import count

from .changes import differing, step_to
from .listing import ROOT, depth, lineage, slot

MOST_TO_SEARCH = 16


def plan(present, wanted):
    folders = differing(present, wanted)
    taken = {slot(entry) for listing in (present, wanted) for entry in listing.values()}
    free = (entry for number in count() if slot(entry := (ROOT, f".parked-{number}")) not in taken)
    parking = {folder: next(free) for folder in folders}
    return (_shortest if len(folders) <= MOST_TO_SEARCH else _greedy)(present, wanted, parking)


def _holders(listing):
    return {slot(entry): folder for folder, entry in listing.items()}


def _is_possible(listing, holders, folder, entry):
    if entry is None:
        return all(parent != folder for parent, _ in listing.values())
    parent = entry[0]
    return (
        holders.get(slot(entry), folder) == folder
        and (parent == ROOT or parent in listing)
        and folder not in lineage(listing, parent)
    )


def _shortest(present, wanted, parking):
    """Parking never hinders, so it can come first. The fewest folders to park are found as a hitting set.

    Each attempt that fails is widened to a largest set that still fails; one of the others must be parked.
    """
    present, wanted = _without_bystanders(present, wanted, parking)
    demands = []
    while True:
        parked = next(found for size in count() if (found := _hitting(demands, size)) is not None)
        steps = _attempt(present, wanted, parking, parked)
        if steps is not None:
            return steps
        for folder in parking:
            if folder not in parked and _attempt(present, wanted, parking, parked | {folder}) is None:
                parked |= {folder}
        demands.append(parking.keys() - parked)


def _without_bystanders(present, wanted, folders):
    """An unchanged folder matters only if it lies above one that differs, before or after."""
    matter = {
        each
        for listing in (present, wanted)
        for folder in listing.keys() & folders
        for each in lineage(listing, folder)
    }
    return ({each: listing[each] for each in listing if each in matter} for listing in (present, wanted))


def _hitting(demands, size):
    """At most `size` folders, with one from each demand, or None."""
    if not demands:
        return set()
    for folder in sorted(min(demands, key=len)) if size else ():
        others = _hitting([demand for demand in demands if folder not in demand], size - 1)
        if others is not None:
            return others | {folder}
    return None


def _attempt(present, wanted, parking, parked):
    """A plan that parks just these folders, or None."""
    steps = [step_to(present, folder, parking[folder]) for folder in sorted(parked)]
    rest = _direct(present | {folder: parking[folder] for folder in parked}, wanted, list(parking), set())
    return None if rest is None else steps + rest


def _direct(listing, wanted, pending, failed):
    """One step for each pending folder, or None. A move that is possible may still have to wait."""
    if not pending:
        return []
    if tuple(pending) in failed:
        return None
    holders, risky = _holders(listing), []
    for folder in pending:
        if _is_possible(listing, holders, folder, wanted.get(folder)):
            if _is_harmless(listing, wanted, pending, folder):
                risky = [folder]
                break
            risky.append(folder)
    for folder in risky:
        after = listing | {folder: wanted.get(folder)}
        if folder not in wanted:
            del after[folder]
        rest = _direct(after, wanted, [other for other in pending if other != folder], failed)
        if rest is not None:
            return [step_to(listing, folder, wanted.get(folder)), *rest]
    failed.add(tuple(pending))
    return None


def _is_harmless(listing, wanted, pending, folder):
    """Whether the step cannot come to put any folder's destination inside that folder."""
    if folder not in listing or folder not in wanted or listing[folder][0] == wanted[folder][0]:
        return True
    return not any(each in pending for each in lineage(listing, wanted[folder][0]))


def _greedy(present, wanted, parking):
    """When all are stuck, the topmost wanted folder can be stuck only behind the holder of its name."""
    listing, holders, steps = dict(present), _holders(present), []
    pending = sorted(parking, key=lambda folder: depth(wanted, folder) if folder in wanted else float("inf"))
    while pending:
        folder = next(
            (each for each in pending if _is_possible(listing, holders, each, wanted.get(each))), None
        )
        if folder is None:
            folder = holders[slot(wanted[pending[0]])]
            entry = parking[folder]
        else:
            pending.remove(folder)
            entry = wanted.get(folder)
        steps.append(step_to(listing, folder, entry))
        if folder in listing:
            del holders[slot(listing.pop(folder))]
        if entry:
            listing[folder], holders[slot(entry)] = entry, folder
    return steps
