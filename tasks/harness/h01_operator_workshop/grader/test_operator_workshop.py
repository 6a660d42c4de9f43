import itertools
import random
import re
from fractions import Fraction

import pytest

from evaluation.kit import probe


@probe
def tidied(solution, declarations, texts):
    calculator = solution.Calculator()
    for declaration in declarations:
        calculator.declare(*declaration)
    return [calculator.tidy(text) for text in texts]


@probe
def evaluated(solution, declarations, formulas, texts):
    calculator = solution.Calculator()
    for declaration in declarations:
        calculator.declare(*declaration)
    for formula in formulas:
        calculator.define(*formula)
    return [calculator.evaluate(text) for text in texts]


def random_operators(rng):
    sides = {"@": "xy", "#": "xy", "%": "xy", "~": "y", "?": "y", "!": "x", "^": "x"}
    bodies = {"xy": "2 * x - 3 * y", "y": "1 - 5 * y", "x": "7 * x + 2"}
    return [
        (s, *(rng.randint(1, 9) if n in has else None for n in "xy"), bodies[has]) for s, has in sides.items()
    ]


def random_tree(rng, size):
    if not size:
        return rng.choice("123")
    symbol = rng.choice("@#%@#%~?!^")
    before = 0 if symbol in "~?" else size - 1 if symbol in "!^" else rng.randrange(size)
    left = None if symbol in "~?" else random_tree(rng, before)
    return left, symbol, None if symbol in "!^" else random_tree(rng, size - 1 - before)


def written(tree, wraps):
    """`wraps` says for each operator in turn whether it gets brackets."""
    if not isinstance(tree, tuple):
        return tree
    wrap = next(wraps)
    text = " ".join(written(part, wraps) for part in tree if part)
    return f"({text})" if wrap else text


def grouped(text, operators):
    """Recursive descent, for well-formed text of one-character tokens."""
    powers = {symbol: (left, right) for symbol, left, right, _ in operators}
    tokens = [")", *reversed(text.replace(" ", ""))]

    def operand(power):
        tree = tokens.pop()
        if tree == "(":
            tree = operand(0)
            tokens.pop()
        elif tree in powers:
            tree = (None, tree, operand(powers[tree][1]))
        while tokens[-1] != ")" and powers[tokens[-1]][0] > power:
            symbol = tokens.pop()
            tree = (tree, symbol, powers[symbol][1] and operand(powers[symbol][1]))
        return tree

    return operand(0)


def value(tree):
    if not isinstance(tree, tuple):
        return int(tree)
    x, _, y = tree
    return 2 * value(x) - 3 * value(y) if x and y else 7 * value(x) + 2 if x else 1 - 5 * value(y)


def price(text):
    depths = itertools.accumulate((char == "(") - (char == ")") for char in text)
    return len(text), sum(depth for char, depth in zip(text, depths, strict=True) if char not in "( )")


@pytest.fixture
def c(solution):
    return solution.Calculator()


def test_arithmetic_is_exact_and_groups_to_the_left(c):
    results = [
        c.evaluate(t) for t in (" 0.1+0.2 ", "8-3-2", "8/4/3", "--2*-3+1", "1<2", "2<2", "1|0&0", "3&1+1<3")
    ]
    assert results == [Fraction(3, 10), 3, Fraction(2, 3), -5, 1, 0, 1, 1]
    assert {type(result) for result in results} == {Fraction}


def test_every_method_refuses_text_that_is_no_expression(solution, c):
    assert issubclass(solution.ParseError, ValueError)
    for text in (
        "",
        " ",
        "()",
        "1 2",
        "2a",
        "1.",
        ".5",
        "(1",
        "1)",
        "1 +",
        "+1",
        "(1+)2",
        "1(2)",
        "A",
        "1/0 +",
        "²",
    ):
        for call in (c.evaluate, c.tidy, lambda t: c.define("a", t), lambda t: c.declare("@", 1, 1, t)):
            with pytest.raises(solution.ParseError):
                call(text)


def test_a_refused_call_changes_nothing(solution, c):
    c.define("a", "4")
    for bad in (("", 1, 1), ("+a", 1, 1), ("+\n", 1, 1), ("+", 0, 1), ("+", 1, 10), ("+", None, None)):
        with pytest.raises(solution.ParseError):
            c.declare(*bad, "0")
    for call in (lambda: c.declare("+", 1, 1, "("), lambda: c.define("a", "("), lambda: c.define("a1", "1")):
        with pytest.raises(solution.ParseError):
            call()
    assert c.evaluate("a + 1") == 5


def test_reads_the_longest_symbol_for_the_place(solution, c):
    c.declare("--", None, 9, "y - 1")
    assert [c.evaluate("5--3"), c.evaluate("5---3")] == [8, 3]
    c.declare("*-", 9, None, "x")
    with pytest.raises(solution.ParseError):
        c.evaluate("2*-3")


def test_postfix_replaces_infix_but_not_prefix_in_one_calculator(solution, c):
    c.declare("-", 9, None, "x - 1")
    assert c.evaluate("-5--") == -3
    assert solution.Calculator().evaluate("5-1") == 4


def test_bodies_and_formulas_keep_their_operators(c):
    c.define("a", "1 + 2 * 3")
    c.declare("+", 8, 8, "x + y + 100")
    c.declare("+", 8, 8, "x + y + 0")
    assert [c.evaluate("a"), c.evaluate("1 + 2 * 3")] == [7, 609]


def test_names_are_looked_up_late_and_never_captured(c):
    c.declare("~", None, 5, "x * y + k")
    c.declare("@", 5, 5, "~ (x - y)")
    for name, text in (("x", "10"), ("y", "3"), ("k", "y")):
        c.define(name, text)
    assert c.evaluate("y @ x") == -67
    c.define("y", "20")
    assert c.evaluate("y @ x") == 120


def test_unneeded_operands_are_not_evaluated(c):
    c.declare("?", 2, 1, "x < 0 & y")
    c.define("loop", "loop")
    assert [c.evaluate(t) for t in ("3 | 1/0", "0 & nope", "1 ? loop", "-1 ? 7")] == [3, 0, 0, 7]


def test_errors_of_evaluation_leave_no_trace(solution, c):
    assert issubclass(solution.EvalError, ValueError)
    c.define("a", "stop | b")
    c.define("b", "a + 1")
    c.define("stop", "0")
    for text in ("1/(2-2)", "0 * nope", "b", "a"):
        with pytest.raises(solution.EvalError):
            c.evaluate(text)
    c.define("stop", "5")
    assert c.evaluate("a * b * b") == 180


def test_random_operators_group_as_recursive_descent_does(solution):
    rng = random.Random(1)
    for _ in range(20):
        operators = random_operators(rng)
        texts = [written(random_tree(rng, 9), iter(lambda: rng.random() < 0.2, None)) for _ in range(10)]
        assert evaluated(solution, operators, [], texts) == [value(grouped(t, operators)) for t in texts]


def test_tidy_keeps_spelling_and_grouping(c):
    texts = ["((007.50))", "a + (b + c)", "(a+b)+c", "-(-(a))", "(-a)*(-b)", "-(a*b)"]
    assert [c.tidy(t) for t in texts] == ["007.50", "a+(b+c)", "a+b+c", "--a", "-a*-b", "-(a*b)"]


def test_tidy_moves_brackets_inwards_unless_that_takes_more(c):
    c.declare("~", None, 2, "y")
    c.declare("!", 1, None, "x")
    assert c.tidy("((a*~b))+(c)") == "a*(~b)+c"
    assert c.tidy("a | (((b!) * (~c)) + d)") == "a|(b!*~c)+d"


def test_tidy_parts_symbols_only_where_they_would_be_misread(c):
    c.declare("--", None, 9, "y")
    c.declare("*-", 6, 6, "y")
    texts = ["a - (-b)", "- (-b)", "a * (--b)", "- (--b)", "-- (-b)"]
    assert [c.tidy(t) for t in texts] == ["a--b", "- -b", "a* --b", "- --b", "---b"]


def is_misread(text, rivals):
    """Whether a symbol of one character is the start of a longer one for its place."""
    due = True
    for at, char in enumerate(text):
        if any(text.startswith(symbol, at) for symbol, left, _, _ in rivals if (left is None) == due):
            return True
        if char not in "( )":
            due = char in "@#%~?"
    return False


def spaced(text, rivals):
    """The text with as few spaces as will do, found by trying every choice of places."""
    gaps = [at for at in range(1, len(text)) if not set(text[at - 1 : at + 1]) & set("(123)")]
    for count in range(len(gaps) + 1):
        for cuts in itertools.combinations(gaps, count):
            attempt = " ".join(text[a:b] for a, b in itertools.pairwise((0, *cuts, len(text))))
            if not is_misread(attempt, rivals):
                return attempt
    raise AssertionError("spaces everywhere always do")


def assert_shortest(solution, rounds, size, lengths):
    rng = random.Random(f"{size} {lengths}")
    for _ in range(rounds):
        operators, trees = random_operators(rng), [random_tree(rng, size) for _ in range(4)]
        runs = re.findall(
            "[^123]+", "1".join(written(t, itertools.repeat(0)) for t in trees).replace(" ", "")
        )
        pieces = [run[at : at + n] for run in runs for n in lengths for at in range(len(run) - n + 1)]
        rivals = [(piece, rng.choice([None, 5, 5]), 5, "y") for piece in pieces if rng.random() < 0.8]
        results = tidied(solution, operators + rivals, [written(t, itertools.repeat(1)) for t in trees])
        for tree, result in zip(trees, results, strict=True):
            ways = [written(tree, iter((0, *w))) for w in itertools.product((0, 1), repeat=size - 1)]
            valid = [way.replace(" ", "") for way in ways if grouped(way, operators) == tree]
            assert result.replace(" ", "") in valid
            assert not is_misread(result, rivals)
            assert price(result) == min(price(spaced(way, rivals)) for way in valid)


def test_tidy_uses_the_fewest_pairs_and_encloses_least(solution):
    assert_shortest(solution, 20, 8, [])


def test_tidy_lets_brackets_stand_in_for_spaces(solution):
    assert_shortest(solution, 60, 6, [2])


def test_tidy_lets_one_break_serve_several_long_symbols(solution):
    assert_shortest(solution, 60, 7, [3, 4])


def test_tidy_with_symbols_of_every_length(solution):
    assert_shortest(solution, 40, 7, [2, 3, 4])


def test_tidies_a_deep_expression_in_time(gate):
    text = "(" + "a * (- (" * 1999 + "~ b" + "))" * 1999 + ") + c"
    [result] = tidied(gate(cpu_seconds=3), [("~", None, 2, "y"), ("*", 8, 6, "x")], [text])
    assert result == "a*-" * 1999 + "(~b)+c"


def test_tidies_long_rows_of_symbols_in_time(gate):
    operators = [("!", 8, None, "x"), ("!!!", 8, None, "x"), ("----", None, 7, "y")]
    [result] = tidied(gate(cpu_seconds=3), operators, ["- " * 2100 + "a" + " !" * 1900])
    assert result == " ".join(["---"] * 700) + "a" + " ".join(["!!"] * 950)


def test_an_operand_is_evaluated_once_however_deep(gate):
    operators = [("!", 9, None, "x + x - x + 1"), ("~", None, 9, "y & y")]
    assert evaluated(gate(cpu_seconds=3), operators, [], ["~(" * 4000 + "1" + "!)" * 4000]) == [4001]


def test_a_formula_is_evaluated_once_however_deep(gate):
    names = [re.sub(r"\d", lambda digit: "abcdefghij"[int(digit[0])], str(n)) for n in range(4000)]
    formulas = [(name, f"{last} + {last} - {last} + 1") for last, name in itertools.pairwise(names)]
    assert evaluated(gate(cpu_seconds=3), [], [*formulas, ("a", "0")], names[-1:]) == [3999]
