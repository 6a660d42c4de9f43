import random

import pytest

from evaluation.kit import probe


@probe
def play(solution, *script):
    """For each `get` in the script, its result and the formulas that ran. A formula is an expression's
    text.
    """
    sheet, ran, seen = solution.Sheet(), [], []

    def formula(name, text):
        def compute(get):
            def attempt(other):
                try:
                    return get(other)
                except (KeyError, ZeroDivisionError):
                    return -1

            ran.append(name)
            return eval(text, {"get": get, "attempt": attempt})

        return compute

    for verb, name, *rest in script:
        if verb == "get":
            try:
                result = sheet.get(name)
            except (KeyError, ZeroDivisionError) as error:
                result = "missing" if isinstance(error, KeyError) else "failed"
            seen.append((result, "".join(ran)))
            ran.clear()
        elif verb == "define":
            sheet.define(name, formula(name, *rest))
        else:
            getattr(sheet, verb)(name, *rest)
    return seen


TRIPLE = ("set", "p", 10), ("define", "q", "3 * get('p')")
GUARDED = ("set", "p", 0), ("define", "r", "6 // get('p')"), ("define", "q", "attempt('r')")
QUOTE = ("get", "q")


def test_a_cell_that_was_read_first_still_counts(solution):
    assert play(solution, *TRIPLE, ("get", "p"), QUOTE, ("set", "p", 20), QUOTE)[-1] == (60, "q")


def test_both_readers_of_a_cell_follow_it(solution):
    script = *TRIPLE, ("define", "r", "get('p')"), ("get", "r"), QUOTE, ("set", "p", 1), ("get", "r"), QUOTE
    assert play(solution, *script)[2:] == [(1, "r"), (3, "q")]


def test_removing_a_cell_reaches_its_readers(solution):
    assert play(solution, *TRIPLE, ("get", "p"), QUOTE, ("remove", "p"), QUOTE)[-1] == ("missing", "q")


def test_a_cell_that_was_missing_is_noticed(solution):
    assert play(solution, ("define", "q", "attempt('d')"), QUOTE, ("set", "d", 5), QUOTE) == [
        (-1, "q"),
        (5, "q"),
    ]


def test_a_change_passes_through_a_formula_that_failed(solution):
    assert play(solution, *GUARDED, QUOTE, ("set", "p", 2), QUOTE) == [(-1, "qr"), (3, "qr")]


def test_a_failed_formula_can_be_replaced(solution):
    assert play(solution, *GUARDED, QUOTE, ("set", "r", 7), QUOTE)[-1] == (7, "q")


def test_failing_again_keeps_results_and_dependencies(solution):
    seen = play(solution, *GUARDED, QUOTE, ("get", "r"), QUOTE, ("set", "p", 3), QUOTE)
    assert seen[1:] == [("failed", "r"), (-1, ""), (2, "qr")]


def test_a_branch_that_is_no_longer_read_no_longer_counts(solution):
    cells = (
        ("set", "c", 1),
        ("set", "a", 2),
        ("set", "b", 3),
        ("define", "q", "get('a' if get('c') else 'b')"),
    )
    seen = play(solution, *cells, ("get", "c"), QUOTE, ("set", "c", 0), QUOTE, ("set", "a", 9), QUOTE)
    assert seen[2:] == [(3, "q"), (3, "")]


def test_what_a_removed_formula_read_no_longer_counts(solution):
    script = *GUARDED, ("get", "p"), QUOTE, ("remove", "r"), QUOTE, ("set", "p", 2), QUOTE
    assert play(solution, *script)[2:] == [(-1, "q"), (-1, "")]


def modelled(script):
    """Each kept result carries the whole set of cells behind it."""
    cells, kept, seen = {}, {}, []

    def read(name, behind, ran):
        behind.add(name)
        if name not in kept:
            verb, content = cells[name]
            mine = {name}

            def attempt(other):
                try:
                    return read(other, mine, ran)
                except (KeyError, ZeroDivisionError):
                    return -1

            try:
                if verb == "define":
                    ran.append(name)
                    content = eval(content, {"get": lambda other: read(other, mine, ran), "attempt": attempt})
                kept[name] = content, mine
            finally:
                behind.update(mine)
        behind.update(kept[name][1])
        return kept[name][0]

    for verb, name, *rest in script:
        if verb == "get":
            ran = []
            try:
                result = read(name, set(), ran)
            except (KeyError, ZeroDivisionError) as error:
                result = "missing" if isinstance(error, KeyError) else "failed"
            seen.append((result, "".join(ran)))
        else:
            cells[name] = verb, *rest
            kept = {other: entry for other, entry in kept.items() if name not in entry[1]}
    return seen


def test_random_edits_give_right_results_with_no_needless_run(solution):
    rng, names = random.Random(3), "abcdefgh"
    shapes = ["6 // get({!r}) + attempt({!r})", "attempt({!r}) + attempt({!r})", "get({!r}) or get({!r})"]
    for _ in range(30):
        script = []
        for index in rng.choices(range(len(names)), k=120):
            if rng.random() < 0.7:
                script.append(("get", names[index]))
            elif index < 2 or rng.random() < 0.2:
                script.append(("set", names[index], rng.randrange(3)))
            else:
                script.append(
                    ("define", names[index], rng.choice(shapes).format(*rng.sample(names[:index], 2)))
                )
        assert play(solution, *script) == modelled(script)


def test_results_are_still_kept(solution):
    assert play(solution, *TRIPLE, QUOTE, ("set", "x", 1), QUOTE) == [(30, "q"), (30, "")]


def test_missing_cells_still_raise(solution):
    sheet = solution.Sheet()
    sheet.set("a", None)
    assert sheet.get("a") is None
    sheet.remove("a")
    for method in (sheet.get, sheet.remove):
        with pytest.raises(KeyError):
            method("a")
