"""Writes tangles.json: pairs of listings in which up to 16 folders differ, and their fewest steps.

Putting a folder aside at the root only ever allows more, so it can be done first. Every set of folders to
put aside is tried, smallest first, with every order of the remaining steps.
"""

import json
import random
import sys
from itertools import combinations, count
from pathlib import Path

HERE = Path(__file__).parent
sys.path.insert(0, str(HERE.parent / "grader"))

from drive_model import differing, fewest_steps, is_tree  # noqa: E402


def can_finish(listing, wanted, left, seen):
    for folder in left:
        if (rest := left - {folder}) not in seen:
            seen.add(rest)
            after = {each: entry for each, entry in (listing | {folder: wanted.get(folder)}).items() if entry}
            if is_tree(after) and can_finish(after, wanted, rest, seen):
                return True
    return not left


def fewest(present, wanted):
    folders = differing(present, wanted)
    for size in count():
        for aside in combinations(folders, size):
            listing = present | {folder: (0, f"aside {folder}") for folder in aside}
            if can_finish(listing, wanted, frozenset(folders), set()):
                return len(folders) + size


def tree(rng, folders, names):
    listing, free = {}, [(0, name) for name in names]
    for folder in folders:
        listing[folder] = free.pop(rng.randrange(len(free)))
        free += [(folder, name) for name in names]
    return listing


def pair(rng, size, names, dropped):
    return [tree(rng, rng.sample(range(1, size + 1), size - dropped), names) for _ in range(2)]


def main():
    rng = random.Random(1)
    for _ in range(20):
        small = pair(rng, 5, rng.choice(["a", "ab"]), rng.randrange(2))
        assert fewest(*small) == fewest_steps(*small)
    shapes = [(10, "a", 0), (10, "ab", 0), (12, "ab", 1), (12, "a", 1)] * 4
    shapes += [(16, "a", 0), (16, "ab", 0), (16, "a", 2), (16, "ab", 1)]
    cases = []
    for shape in shapes:
        present, wanted = pair(rng, *shape)
        rows = [[[folder, *entry] for folder, entry in listing.items()] for listing in (present, wanted)]
        cases.append([*rows, fewest(present, wanted)])
    (HERE / "tangles.json").write_text(json.dumps(cases) + "\n")


if __name__ == "__main__":
    main()
