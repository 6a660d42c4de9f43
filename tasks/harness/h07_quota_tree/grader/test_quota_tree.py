import copy
import random
from collections import Counter

from tree_model import Model, Nowhere

from evaluation.kit import probe

BASICS = ["mkdir", "create", "create", "remove", "resize"]


@probe
def play(solution, calls):
    tree, results = solution.Tree(), []
    for name, *arguments in calls:
        try:
            results.append(getattr(tree, name)(*arguments))
        except solution.PathError:
            results.append("PathError")
        except solution.QuotaError as error:
            results.append(("QuotaError", error.paths))
    return results


def outcomes(solution, script):
    """Calls are written as `method argument ...; ...`. Gives the results other than None."""
    calls = [[int(word) if word.isdigit() else word for word in call.split()] for call in script.split(";")]
    return [result for result in play(solution, calls) if result is not None]


def duplicate(model):
    other = copy.copy(model)
    other.things, other.amounts = dict(model.things), list(model.amounts)
    return other


def random_batch(rng, model):
    """Changes that succeed in turn, and now and then a last one that does not."""
    model, changes = duplicate(model), []
    for name in rng.choices(
        [*BASICS, "link", "link", "move", "move", "copy", "set_quota"], k=rng.randrange(9)
    ):
        call, trial = random_call(rng, model, name), duplicate(model)
        try:
            trial.batch([call])
        except Nowhere:
            if rng.random() < 0.1:
                return [*changes, call]
        else:
            if is_small(trial):
                model, changes = trial, [*changes, call]
    return changes


def random_call(rng, model, name):
    if name in ("undo", "batch"):
        return (name,) if name == "undo" else (name, random_batch(rng, model))

    def path(*kinds):
        found = [at for at, thing in model.things.items() if thing[0] in (*kinds, "shortcut")]
        parts = rng.choice(found if found and rng.random() < 0.9 else list(model.things))
        return rng.choice(["", "/"]) + "/".join(parts) + rng.choice([""] * 16 + ["/", "/.", "/..", "//a"])

    new = f"{path('dir')}/{rng.choice(['a', 'b', 'c', 'a-b'])}"
    arguments = {
        "mkdir": [new],
        "create": [new, rng.randrange(9)],
        "shortcut": [rng.choice([path("dir", "file"), "a", "b/c", "..", "../b", ""]), new],
        "link": [path("file"), new],
        "resize": [path("file"), rng.randrange(14)],
        "remove": [path("file", rng.choice(["file", "dir"]))],
        "move": [path(rng.choice(["file", "dir"])), new],
        "copy": [path("file", "dir"), new],
        "set_quota": [path("dir"), rng.choice([None, 0, *range(3, 30, 3)])],
        "room": [path("file")],
    }
    return name, *arguments.get(name, [path("dir")])


def is_small(model):
    names = Counter(thing for thing in model.things.values() if thing[0] == "file")
    return len(model.things) < 32 and max(map(len, model.things)) < 9 and max(names.values(), default=0) <= 4


def assert_like_the_model(solution, names):
    rng = random.Random(" ".join(names))
    for _ in range(5):
        model, calls, expected = Model(), [], []
        for step in range(110):
            call = random_call(rng, model, rng.choice(names) if step > 4 else "mkdir")
            trial = duplicate(model)
            result = trial.call(*call)
            if is_small(trial):
                model, question = trial, random_call(rng, trial, rng.choice(["usage", "exclusive", "room"]))
                calls += [call, question]
                expected += [result, model.call(*question)]
        for at in list(model.things):
            for name in ("names", "usage", "exclusive") if model.things[at][0] == "dir" else ("room",):
                calls.append((name, "/".join(at)))
                expected.append(model.call(*calls[-1]))
        assert play(solution, calls) == expected


def test_the_worked_example(solution):
    script = """mkdir a; mkdir b; create a/f 6; link a/f b/g; usage /; usage b; exclusive b; set_quota b 4;
        move a b/a; exclusive b; room b/g; copy b/a b/c"""
    assert outcomes(solution, script) == [6, 6, 0, 6, 0, ("QuotaError", ["/b"])]


def test_dots_follow_the_real_tree(solution):
    script = """mkdir a; mkdir a/b; create f 1; shortcut a/b s; names s/..; names ../..;
        names f/..; names x/..; room f/."""
    assert outcomes(solution, script) == [["b"], ["a", "f", "s"], *["PathError"] * 3]


def test_an_entry_is_a_name_and_is_not_followed(solution):
    script = """mkdir a; shortcut x s; shortcut a t; create s 1; remove /; remove a/.; mkdir a/..;
        remove t/; names /"""
    assert outcomes(solution, script) == [*["PathError"] * 4, ["a", "s"]]


def test_a_shortcut_may_be_used_twice_but_not_within_itself(solution):
    script = "shortcut . s; shortcut s/s t; shortcut v/.. u; shortcut t/u v; usage t/s/t; usage u; usage t"
    assert outcomes(solution, script) == [0, "PathError", 0]


def test_moving_onto_another_name_of_the_same_file_drops_the_first(solution):
    script = "mkdir a; create f 3; link f a/g; move a/g a/./g; exclusive a; move f a/g; names /; exclusive a"
    assert outcomes(solution, script) == [0, ["a"], 3]


def test_a_replacement_is_judged_as_one_change(solution):
    script = """mkdir a; create a/f 5; set_quota a 1; create g 5; create h 6; move h a/f; usage /; move g a/f;
        usage /; link a/f a/k; create i 1; move i a/f; usage a"""
    assert outcomes(solution, script) == [("QuotaError", ["/a"]), 16, 11, ("QuotaError", ["/a"]), 5]


def test_a_copy_keeps_inner_links_and_drops_outer_ones(solution):
    script = """mkdir a; create a/f 5; link a/f a/g; link a/f h; set_quota a 11; copy a a/c; names a/c;
        exclusive a; resize a/c/f 6; usage a/c; move a/c c; resize c/g 99; usage /"""
    assert outcomes(solution, script) == [["f", "g"], 5, 6, 104]


def test_a_batch_is_judged_by_its_end_and_named_by_its_start(solution):
    grow = [("move", "a", "b"), ("create", "b/f", 5)]
    batches = [
        [*grow, ("set_quota", "b", 4)],
        [*grow, ("set_quota", "b", 4), ("remove", "b")],
        [("mkdir", "a"), ("set_quota", "a", 0), ("create", "a/f", 5)],
        [("resize", "a/f", 9), ("resize", "a/f", 5)],
        [("resize", "a/f", 9), ("remove", "b")],
    ]
    calls = [("mkdir", "a"), *(("batch", changes) for changes in batches), ("usage", "/")]
    assert play(solution, calls) == [None, ("QuotaError", ["/a"]), None, None, None, "PathError", 5]


def test_undo_skips_refusals_and_ignores_quotas(solution):
    script = """undo; mkdir a; create a/f 5; link a/f g; set_quota / 1; remove a; resize g 2; move g g;
        resize g 3; undo; undo; exclusive /; undo; exclusive a; room g; undo; room g"""
    refusal = ("QuotaError", ["/"])
    assert outcomes(solution, script) == [False, refusal, True, True, 5, True, 0, 0, True]


def test_random_undos_bring_back_links(solution):
    assert_like_the_model(
        solution, [*BASICS, "mkdir", "link", "link", "link", "remove", "move", "undo", "undo"]
    )


def test_random_batches(solution):
    assert_like_the_model(solution, ["batch", "batch", "batch", "set_quota", "set_quota", "undo"])


def test_random_plain_files_and_moves(solution):
    assert_like_the_model(solution, [*BASICS, "move", "move"])


def test_random_links_and_removals(solution):
    assert_like_the_model(solution, [*BASICS, "mkdir", "link", "link", "link"])


def test_random_moves_of_linked_files(solution):
    assert_like_the_model(solution, [*BASICS, "mkdir", "link", "link", "link", "move", "move", "move"])


def test_random_refusals_change_nothing(solution):
    assert_like_the_model(
        solution, [*BASICS, "mkdir", "link", "link", "move", "move", "set_quota", "set_quota"]
    )


def test_random_copies(solution):
    assert_like_the_model(solution, [*BASICS, "link", "link", "copy", "copy", "set_quota"])


def test_random_everything_through_shortcuts(solution):
    assert_like_the_model(
        solution, [*BASICS, "shortcut", "link", "link", "move", "move", "copy", "set_quota"]
    )


def test_moves_a_directory_of_linked_files_in_time(gate):
    n = 5000
    calls = [("mkdir", path) for path in ("x", "y", "z", "x/d", "x/d/p", "x/d/q")]
    for i in range(n):
        calls += [("create", f"x/d/p/{i}", 2), ("link", f"x/d/p/{i}", f"x/d/q/{i}")]
    calls += [("link", "x/d/p/0", "y/k"), ("set_quota", "z", 2 * n - 1), ("set_quota", "y", 2 * n)]
    expected = [None] * len(calls)
    calls += [
        ("move", "x/d", "y/d"),
        ("exclusive", "y"),
        ("move", "y/d", "z/d"),
        ("move", "y/d", "x/d"),
        ("exclusive", "x"),
    ] * 2900
    expected += [None, 2 * n, ("QuotaError", ["/z"]), None, 2 * n - 2] * 2900
    assert play(gate(cpu_seconds=3), calls) == expected


def test_removes_and_restores_files_that_are_linked_outside_in_time(gate):
    n = 3000
    calls = [("mkdir", path) for path in ("x", "y", "z", "x/d", "x/d/p", "x/q")]
    for i in range(n):
        calls += [("create", f"x/d/p/{i}", 2), ("link", f"x/d/p/{i}", f"{'y' if i % 3 else 'x/q'}/{i}")]
    calls.append(("set_quota", "z", 2 * n - 1))
    expected = [None] * len(calls)
    for i in range(800):
        calls += [("move", "x/d", "y/d"), ("exclusive", "y"), ("remove", "x/q"), ("exclusive", "y")]
        calls += [("batch", [("remove", f"y/{3 * i + 1}"), ("move", "y/d", "z/d")]), ("undo",), ("undo",)]
        calls += [("resize", f"x/q/{3 * i}", 2), ("exclusive", "x")]
        expected += [None, 4000, None, 6000, ("QuotaError", ["/z"]), True, True, None, 2000]
    assert play(gate(cpu_seconds=3), calls) == expected


def test_shortcuts_that_double_in_time(gate):
    calls = [("create", "f", 7), ("shortcut", ".", "s0")]
    calls += [("shortcut", f"s{i}/s{i}", f"s{i + 1}") for i in range(59)]
    calls += [
        ("usage", "s59"),
        ("remove", "s59/s0"),
        ("usage", "s59"),
        ("shortcut", "s59", "s0"),
        ("usage", "s30"),
    ]
    assert play(gate(cpu_seconds=3), calls)[-5:] == [7, None, "PathError", None, "PathError"]
