import ast
import dis
import random

import by_the_book
import pytest

from evaluation.kit import probe

NAMES = ["x", "y", "x_2"]
VALUES = {"x": 3, "y": 17, "x_2": 101}


@probe
def texts(solution, helpers, formula, rename=None):
    book = solution.Book()
    for heading, body in helpers.items():
        book.define(heading, body)
    book.set("f", formula)
    if rename:
        book.rename_input(*rename)
    written = dict(book.helper(heading.partition("(")[0]) for heading in helpers)
    return {
        "helpers": written,
        "formula": book.formula("f"),
        "standalone": book.standalone("f"),
        "inputs": book.inputs("f"),
    }


def laid_out(text):
    return ast.unparse(ast.parse(text))


def assert_standalone(solution, helpers, formula, expected):
    assert texts(solution, helpers, formula)["standalone"] == laid_out(expected)


def python_value(helpers, formula, values):
    module = dict(values)
    for heading, body in helpers.items():
        exec(f"def {heading}: return {body}", module)
    return eval(formula, module)


@probe
def priced(solution, helpers, formula, values):
    book = solution.Book()
    for heading, body in helpers.items():
        book.define(heading, body)
    book.set("f", formula)
    return [book.price("f", **values), eval(book.standalone("f"), values)]


def globals_in(code):
    own = {step.argval for step in dis.get_instructions(code) if step.opname in ("LOAD_NAME", "LOAD_GLOBAL")}
    return own.union(*(globals_in(inner) for inner in code.co_consts if hasattr(inner, "co_code")))


def random_books(seed):
    rng = random.Random(seed)

    def expression(depth, helpers):
        kind = rng.choice(["minus", "sum", "call", "call"]) if depth else "name"
        if kind == "name":
            return rng.choice(NAMES)
        left, right = expression(depth - 1, helpers), expression(rng.randrange(depth), helpers)
        if kind == "call" and helpers:
            name, first, second = rng.choice(helpers)
            return rng.choice(
                [f"{name}({left})", f"{name}({left}, {right})", f"{name}({second}={left}, {first}={right})"]
            )
        if kind == "minus":
            return f"({left} - {right})"
        variable = rng.choice(NAMES)
        more = rng.choice(["", f" if {variable}", f" for {rng.choice(NAMES)} in [{variable}, 5]"])
        return f"sum({left} for {variable} in [{right}]{more})"

    for _ in range(50):
        helpers, known = {}, []
        for name in "gh":
            first, second = rng.sample(NAMES, 2)
            helpers[f"{name}({first}, {second}={expression(rng.randrange(2), known)})"] = expression(2, known)
            known.append((name, first, second))
        yield helpers, expression(2, known), rng.sample(NAMES, 2)


def test_the_reported_quote(solution):
    book = solution.Book()
    book.define("stay(rate)", "sum(rate for n in nights)")
    book.set("quote", "sum(stay(n) for n in rates)")
    assert book.price("quote", rates=[80, 120], nights=[1, 2, 3]) == 600
    assert book.standalone("quote") == "sum((sum((n for n_2 in nights)) for n in rates))"


def test_harmless_shadowing_and_refusals_are_as_before(solution):
    assert_standalone(
        solution, {"h(a)": "sum(n for n in a)"}, "sum(h(n) for n in ns)", "sum(sum(n for n in n) for n in ns)"
    )
    book = solution.Book()
    book.define("h(a)", "a")
    for text in ("h()", "h(1, 2)", "h(b=1)", "g(1)", "a.b", "1 +"):
        with pytest.raises(solution.FormulaError):
            book.set("f", text)
    for heading, body in [("g(a)", "g(a)"), ("g(a=h())", "a"), ("h(b)", "b")]:
        with pytest.raises(solution.FormulaError):
            book.define(heading, body)
    for old, new in [("a", "h"), ("sum", "b")]:
        with pytest.raises(solution.FormulaError):
            book.rename_input(old, new)


def test_a_callers_variable_gives_way_to_a_helpers_input(solution):
    assert_standalone(
        solution, {"h(a)": "a * vat"}, "sum(h(vat) for vat in vs)", "sum(vat_2 * vat for vat_2 in vs)"
    )


def test_variables_named_like_functions(solution):
    helpers = {"cap(a)": "min(a, 9)", "g(min)": "cap(min)"}
    assert_standalone(solution, helpers, "sum(cap(min) for min in ms)", "sum(min(min_2, 9) for min_2 in ms)")
    assert_standalone(solution, helpers, "sum(g(cap) for cap in ms)", "sum(min(cap, 9) for cap in ms)")


def test_only_the_first_iterable_is_outside_the_scope(solution):
    helpers = {"g(x)": "sum(x for x in x for x in x)", "h(a)": "sum(n for k in ks for n in a)"}
    assert_standalone(
        solution,
        helpers,
        "g(x + y) + h(n)",
        "sum(x for x in x + y for x in x) + sum(n_2 for k in ks for n_2 in n)",
    )


def test_defaults_belong_to_the_top_level(solution):
    helpers = {"g(a, b=a)": "a - b", "h(a)": "g(a + 1)"}
    assert_standalone(solution, helpers, "sum(h(a) for a in z)", "sum(a_2 + 1 - a for a_2 in z)")


def test_what_is_dropped_forces_no_new_name(solution):
    helpers = {"one(a)": "1", "h(a, on)": "sum((a if on else n) + one(a) for n in z)"}
    assert_standalone(
        solution, helpers, "h(n, 0 if 1 else q) + h(n, 1)", "sum(n + 1 for n in z) + sum(n + 1 for n_2 in z)"
    )


def test_a_new_name_avoids_needed_names_and_siblings(solution):
    helpers = {"h(a)": "sum(a + n for n, (k, n_3) in z)"}
    assert_standalone(solution, helpers, "h(n * n_2)", "sum(n * n_2 + n_4 for n_4, (k, n_3) in z)")


def test_an_outer_variable_chooses_before_an_inner_one(solution):
    helpers = {"h(a)": "sum(a + sum(n for n_2 in z) + sum(n_2 for n_2 in n) for n in z)"}
    assert_standalone(
        solution, helpers, "h(n)", "sum(n + sum(n_2 for n_2_2 in z) + sum(n_2 for n_2 in n_2) for n_2 in z)"
    )


def test_a_name_is_not_needed_once_its_outer_variable_has_moved(solution):
    helpers = {"h(a)": "n + sum(a * n for n in z)"}
    assert_standalone(
        solution, helpers, "sum(h(n) for n in z)", "sum(n + sum(n_2 * n for n in z) for n_2 in z)"
    )


def test_a_new_name_does_not_outlive_its_reason(solution):
    helpers = {"g(a)": "sum(a for n in z)", "h(n)": "g(n)"}
    assert_standalone(
        solution, helpers, "h(5) + h(h(n))", "sum(5 for n in z) + sum(sum(n for n_2 in z) for n_2 in z)"
    )


def test_an_input_may_share_its_name_with_a_variable(solution):
    assert texts(solution, {}, "sum(n for n in n) + k + max(k + j for k, j in z)")["inputs"] == [
        "k",
        "n",
        "z",
    ]


def test_renaming_moves_a_variable_out_of_the_way(solution):
    seen = texts(solution, {}, "sum(a for n in a) + sum(n for n in a) + sum(a for a in a)", ("a", "n"))
    assert seen["formula"] == laid_out("sum(n for n_2 in n) + sum(n for n in n) + sum(a for a in n)")


def test_keywords_follow_a_renamed_parameter(solution):
    helpers = {"g(rate, k=1)": "rate * vat * k", "h(rate=g(rate=vat))": "g(k=2, rate=rate)"}
    seen = texts(solution, helpers, "g(rate=1) + h(rate=2)", ("vat", "rate"))
    assert seen["helpers"] == {
        "g(rate_2, k=1)": "rate_2 * rate * k",
        "h(rate=g(rate_2=rate))": "g(k=2, rate_2=rate)",
    }
    assert seen["formula"] == "g(rate_2=1) + h(rate=2)"


def test_a_new_name_avoids_a_helper_that_is_still_called(solution):
    seen = texts(solution, {"n_2(k)": "k"}, "sum(n_2(n) + a for n in z)", ("a", "n"))
    assert seen["formula"] == laid_out("sum(n_2(n_3) + n for n_3 in z)")
    assert seen["standalone"] == laid_out("sum(n_3 + n for n_3 in z)")


def test_random_books_mean_what_python_says(solution):
    for helpers, formula, _ in random_books(1):
        seen = texts(solution, helpers, formula)
        assert priced(solution, helpers, formula, VALUES) == [python_value(helpers, formula, VALUES)] * 2
        assert seen["inputs"] == sorted(globals_in(compile(seen["standalone"], "", "eval")) - {"sum"})


def test_random_renamings_keep_the_meaning(solution):
    for helpers, formula, (old, new) in random_books(2):
        seen = texts(solution, helpers, formula, (old, new))
        expected = python_value(helpers, formula, {**VALUES, old: VALUES[new]})
        assert priced(solution, seen["helpers"], seen["formula"], VALUES) == [expected] * 2


def test_a_negative_result_keeps_its_brackets(solution):
    helpers = {"h(a)": "a ** n"}
    assert_standalone(solution, helpers, "h(1 - 3) + n ** (0 - 1)", "(-2) ** n + n ** -1")
    assert priced(solution, helpers, "h(1 - 3)", {"n": 2}) == [4, 4]


def test_what_comes_to_no_literal_stays(solution):
    formula = (
        "[7 / 2, 1 // 0, 2 ** -1, 1 << -1, 1 in 2, 1.5 + 1, 2 < 1 < n, n + 1 + 2, n if 'a' else k, n and 0]"
    )
    assert_standalone(solution, {}, formula.replace("7", "(3 + 4)"), formula)


def test_leading_literals_of_a_long_and_or_go_one_by_one(solution):
    formula = "[1 and 2 and n and 3 and k, 0 or False or 5 or n, 1 and 2 and 3]"
    assert_standalone(solution, {}, formula, "[n and 3 and k, 5, 3]")


def test_true_and_one_are_different_arguments(solution):
    assert_standalone(
        solution, {"h(a)": "a"}, "[h(1), h(True), h(1.0), h(0), h(1 < 0)]", "[1, True, 1.0, 0, False]"
    )


def test_the_same_call_is_named_anew_in_each_place(solution):
    helpers = {"h(a)": "sum(a * k for n in z)"}
    formula = "h(1) + sum(h(1) + h(n) for k, n in z)"
    expected = "sum(1 * k for n in z) + sum(sum(1 * k for n in z) + sum(n * k for n_2 in z) for k_2, n in z)"
    assert_standalone(solution, helpers, formula, expected)


def test_random_books_are_worked_out_by_the_rules(solution):
    rng = random.Random(3)
    for _ in range(150):
        bodies = {}
        for name in "ghk":
            bodies[name] = by_the_book.expression(rng, 2, ["a", "b", "a", "b", "x"], list(bodies))
        formula = ("k", *(by_the_book.expression(rng, 2, ["a"], list(bodies)) for _ in range(2)))
        helpers = {f"{name}(a, b)": by_the_book.text(body) for name, body in bodies.items()}
        expected = by_the_book.text(by_the_book.simplest(formula, bodies, {}))
        assert_standalone(solution, helpers, by_the_book.text(formula), expected)


def ladder(bottom, rung):
    return {"h0(a, b)": bottom} | {f"h{n}(a, b)": rung.replace("below", f"h{n - 1}") for n in range(1, 30)}


def test_dropped_branches_are_skipped_in_time(gate):
    helpers = ladder("a + b", "below(a + 1, b) if a > 0 else below(b, a * 2) - below(a * 3, b + 1)")
    assert_standalone(gate(cpu_seconds=4), helpers, "h29(1, x) + (0 and h29(x, y))", "30 + x + 0")


def test_repeated_calls_are_worked_out_in_time(gate):
    helpers = ladder("a", "below(a + 1, 0) + below(a, 0)")
    assert_standalone(gate(cpu_seconds=4), helpers, "h29(0, 0) * x", f"{29 * 2**28} * x")


def test_calls_that_differ_only_in_what_is_dropped_are_worked_out_in_time(gate):
    helpers = ladder("a or b", "below(a, 2 * b) + below(a, 2 * b + 1 + below(0, b))")
    assert_standalone(gate(cpu_seconds=4), helpers, "h29(3, 1) - h29(1, x)", str(2**30))
