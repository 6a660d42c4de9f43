import json
import random
from pathlib import Path

import pytest
from drive_model import assert_leads_there, differing, fewest_steps

from evaluation.kit import probe

SWAP = {1: (0, "draft"), 2: (0, "final")}, {1: (0, "final"), 2: (0, "draft")}


@probe
def planned(solution, present, wanted):
    return solution.Client(solution.Drive(present)).plan(wanted)


@probe
def play(solution, present, calls, fresh_clients=False):
    drive, seen = solution.Drive(present), []
    client = solution.Client(drive)
    for name, *arguments in calls:
        before = len(drive.steps)
        result = getattr(solution.Client(drive) if fresh_clients else client, name)(*arguments)
        seen.append((result, drive.steps[before:], drive.listing()))
    return seen


def assert_shortest(solution, present, wanted):
    steps = planned(solution, present, wanted)
    assert_leads_there(present, wanted, steps)
    assert len(steps) == fewest_steps(present, wanted)


def tree(rng, folders, names):
    listing, free = {}, [(0, name) for name in names]
    for folder in rng.sample(folders, len(folders)):
        parent, name = free.pop(rng.randrange(len(free)))
        listing[folder] = (parent, rng.choice([name, name, name.upper()]))
        free += [(folder, name) for name in names]
    return listing


def pairs(seed, count, size, dropped=0, names="ab"):
    rng = random.Random(seed)
    for _ in range(count):
        yield [tree(rng, rng.sample(range(1, size + 1), size - dropped), names) for _ in range(2)]


def test_the_reported_swap(solution):
    [(count, steps, listing)] = play(solution, SWAP[0], [("sync", SWAP[1])])
    assert (count, len(steps), listing) == (3, 3, SWAP[1])


def test_the_drive_and_idle_clients_are_as_before(solution):
    drive = solution.Drive({1: (0, "a"), 2: (1, "b")})
    for step in [
        ("delete", 1),
        ("move", 1, 2, "c"),
        ("create", 3, 0, "A"),
        ("create", 3, 9, "c"),
        ("delete", 7),
    ]:
        with pytest.raises(solution.Refused):
            drive.take(step)
    assert drive.paths() == {1: "/a", 2: "/a/b"}
    assert play(solution, SWAP[0], [("sync", SWAP[0]), ("undo",)]) == [(0, [], SWAP[0])] * 2


def test_a_change_of_case_is_one_step(solution):
    assert planned(solution, {1: (0, "straße")}, {1: (0, "STRASSE")}) == [("move", 1, 0, "STRASSE")]


def test_a_folder_replaces_its_deleted_parent(solution):
    assert_shortest(solution, {1: (0, "a"), 2: (1, "a")}, {2: (0, "a")})


def test_a_folder_moves_into_its_new_namesake(solution):
    assert_shortest(solution, {1: (0, "a")}, {2: (0, "a"), 1: (2, "a")})


def test_a_possible_move_may_have_to_wait(solution):
    for x, y, p in [(1, 2, 3), (3, 2, 1), (2, 1, 3)]:
        assert_shortest(
            solution, {x: (0, "x"), y: (0, "a"), p: (y, "p")}, {p: (0, "a"), x: (p, "x"), y: (x, "y")}
        )


def test_a_temporary_name_is_never_one_in_use(solution):
    present, wanted = map(dict, SWAP)
    for folder in range(3, 7):
        steps = planned(solution, present, wanted)
        assert_leads_there(present, wanted, steps)
        assert len(steps) == len(differing(present, wanted)) + 1
        parent, name = next(step[2:] for step in steps if tuple(step[2:]) != wanted[step[1]])
        wanted[folder] = (parent, name.swapcase())
        if folder % 2:
            present[folder] = wanted[folder]


def test_random_moves_take_the_fewest_steps(solution):
    for present, wanted in [*pairs(1, 50, 5), *pairs(2, 30, 5, names="a")]:
        assert_shortest(solution, present, wanted)


def test_random_creations_and_deletions_take_the_fewest_steps(solution):
    for present, wanted in [*pairs(3, 40, 6, 2), *pairs(4, 10, 7, 1, "a")]:
        assert_shortest(solution, present, wanted)


def test_seven_changes_among_many_folders_take_the_fewest_steps(solution):
    others = {folder: (0, f"other {folder}") for folder in range(10, 40)}
    for present, wanted in pairs(5, 6, 7, names="a"):
        steps = planned(solution, present | others, wanted | others)
        assert_leads_there(present | others, wanted | others, steps)
        assert len(steps) == fewest_steps(present, wanted)


def test_a_quote_is_the_number_of_steps(solution):
    for present, wanted in [SWAP, *pairs(6, 10, 5, 1), *pairs(7, 5, 20, 2)]:
        quote, (count, steps, listing) = play(solution, present, [("quote", wanted), ("sync", wanted)])
        assert (quote, len(steps), listing) == ((count, [], present), count, wanted)


def test_other_clients_take_over_at_no_cost(solution):
    for present, wanted in pairs(8, 15, 5, 1, "a"):
        seen = play(solution, present, [("sync", wanted, 1)] * 10, True)
        steps = [step for _, taken, _ in seen for step in taken]
        assert_leads_there(present, wanted, steps)
        assert len(steps) == fewest_steps(present, wanted)


def test_undo_goes_back_through_whole_and_cut_syncs(solution):
    for present, wanted in [SWAP, *pairs(9, 20, 5, 1, "a")]:
        seen = play(solution, present, [("sync", wanted, 2), ("sync", wanted), ("undo",), ("undo",)])
        states = [present, *(listing for _, steps, listing in seen[:2] if steps)]
        assert states[-1] == wanted
        for (count, steps, _), now, back in zip(seen[2:], states[::-1], states[-2::-1], strict=False):
            assert_leads_there(now, back, steps)
            assert count == len(steps) == fewest_steps(now, back)


def test_a_hundred_folders_are_rearranged_in_time(gate):
    for present, wanted in [*pairs(10, 2, 100, 10), *pairs(11, 1, 40, 3, "a")]:
        assert_leads_there(present, wanted, planned(gate(cpu_seconds=4), present, wanted))


def test_many_renames_take_one_extra_step_for_each_ring(gate):
    present = {folder: (0, f"n{folder}") for folder in range(1, 601)}
    rings = {folder: (0, f"N{folder + 1 if folder % 3 else folder - 2}") for folder in range(1, 301)}
    chain = {folder: (0, f"n{folder + 1}") for folder in range(301, 601)}
    steps = planned(gate(cpu_seconds=4), present, rings | chain)
    assert len(steps) == 700
    assert_leads_there(present, rings | chain, steps)


def tangles():
    for *rows, steps in json.loads((Path(__file__).parents[1] / "expected" / "tangles.json").read_text()):
        yield *({folder: (parent, name) for folder, parent, name in each} for each in rows), steps


def assert_takes(solution, present, wanted, count):
    steps = planned(solution, present, wanted)
    assert_leads_there(present, wanted, steps)
    assert len(steps) == count


def side_by_side(parts):
    """Each pair of listings in an unchanged folder of its own, among others, and the fewest steps for all."""
    both = [{folder: (0, f"other {folder}") for folder in range(1000, 1300)} for _ in range(2)]
    for place, part in enumerate(parts):
        for whole, listing in zip(both, part, strict=True):
            for folder, (parent, name) in listing.items():
                whole[20 * place + folder] = (20 * place + parent if parent else 1000 + place, name)
    return *both, sum(fewest_steps(*part) for part in parts)


def test_tangles_of_a_dozen_take_the_fewest_steps(solution):
    for case in list(tangles())[:16]:
        assert_takes(solution, *case)


def test_tangles_of_sixteen_take_the_fewest_steps_in_time(gate):
    for case in list(tangles())[16:]:
        assert_takes(gate(cpu_seconds=4), *case)


def test_separate_tangles_take_the_fewest_steps_in_time(gate):
    waiting = {1: (0, "x"), 2: (0, "a"), 3: (2, "p")}, {3: (0, "a"), 1: (3, "x"), 2: (1, "y")}
    for parts in ([SWAP] * 8, [waiting] * 4 + [SWAP] * 2, list(pairs(12, 4, 4, names="a"))):
        assert_takes(gate(cpu_seconds=4), *side_by_side(parts))


def test_a_large_tangle_may_be_cut_at_no_cost(solution):
    for present, wanted, count in list(tangles())[:4]:
        seen = play(solution, present, [("sync", wanted, 2)] * 10, True)
        assert (sum(len(steps) for _, steps, _ in seen), seen[-1][2]) == (count, wanted)
