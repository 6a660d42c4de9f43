import itertools
import random
import re

import pattern_model as model
import pytest

from evaluation.kit import probe

ALL_KINDS = ",,,,|&~*+?/%"


@probe
def ask(solution, method, cases):
    """Each case is a source and the argument lists to try on that one pattern."""
    answers = []
    for source, calls in cases:
        pattern = solution.Pattern(source)
        answers.append([getattr(pattern, method)(*call) for call in calls])
    return answers


def match(solution, source, text):
    return solution.Pattern(source).match(text)


def assert_like_the_model(solution, method, oracle, kinds):
    rng = random.Random(method + kinds)
    trees = [model.random_tree(rng, rng.randint(3, 6), kinds) for _ in range(70)]
    trees = [tree for tree in trees if model.source(tree).count("%") < 3]
    texts = ["".join(rng.choices("aaabbc", k=length)) for length in (0, 1, 2, 2, 3, 4, 5, 6)]
    cases = [(model.source(tree), [(text,) for text in texts]) for tree in trees]
    assert ask(solution, method, cases) == [[oracle(tree, text) for text in texts] for tree in trees]


def test_refuses_sources_outside_the_grammar(solution):
    assert issubclass(solution.PatternError, ValueError)
    for source in (
        "(a",
        "a)",
        "*",
        "a|+",
        "~",
        "a~|b",
        "[]",
        "[a",
        "[.]",
        "<:a>",
        "<x>",
        "<x:a)",
        "a>",
        "A",
        "a b",
        "é",
        "%",
        "a/%",
        "~/a",
    ):
        with pytest.raises(solution.PatternError):
            solution.Pattern(source)


def test_the_worked_example(solution):
    captures = match(solution, "<word:.+&~(.*x.*)>(x<rest:(<r:a|ab|bb>)*>)?", "hixabb")
    assert captures == [("word", 0, 2), ("rest", 3, 6), ("r", 3, 4), ("r", 4, 6)]


def test_not_takes_one_item_with_its_marks(solution):
    assert [match(solution, "~a*b", text) for text in ("aab", "cab", "b", "c")] == [None, [], None, None]
    assert match(solution, "~~<x:a>", "a") == []


def test_a_bracketed_sequence_is_one_item(solution):
    assert match(solution, "<x:a?>(ab)?b?", "ab") == [("x", 0, 1)]
    assert match(solution, "(<x:a?>(ab)?)b?", "ab") == [("x", 0, 0)]


def test_an_empty_text_has_no_rounds_but_plus_and_option_capture(solution):
    assert [match(solution, "<x:a*>" + mark, "") for mark in "*+?"] == [[], [("x", 0, 0)], [("x", 0, 0)]]


def test_a_slip_may_bring_in_a_letter_that_the_pattern_never_names(solution):
    assert [solution.Pattern("(ab)%").count(n) for n in range(5)] == [0, 2, 52, 76, 0]
    assert solution.Pattern("(form)%").find("afromb") == [(1, 5)]
    assert [match(solution, "(ca)%" + more, "abc") for more in ("", "%")] == [None, []]


def test_continuations_may_be_of_any_length(solution):
    assert match(solution, "<stem:(ab)*c/b.><rest:.*>", "abab") == [("stem", 0, 3), ("rest", 3, 4)]
    source = "<x:.*><y:(b(.......)+&b(.....)+)/aa(aaaa)*>"
    assert [match(solution, source, text) for text in ("abb", "aaa")] == [[("x", 0, 2), ("y", 2, 3)], None]
    sources = ["(..)*/.(..)*", "a*/~(a*)", "abc/c/b", "abc/(c/b)", "a/"]
    assert ask(solution, "example", [(s, [()]) for s in sources]) == [["a"], [None], ["a"], [None], ["a"]]


def test_a_continued_item_decides_where_earlier_ones_end(solution):
    assert match(solution, "<x:.*>(cab/ab)<y:.*>", "acbcaa") == [("x", 0, 3), ("y", 4, 6)]
    assert match(solution, "(<x:a+>(bcd/cd|~(.*)))*", "aabab") == [("x", 0, 2), ("x", 3, 4)]
    assert match(solution, "<x:.*>((abc)%/bc&..)<y:b*>", "cabb") == [("x", 0, 1), ("y", 3, 4)]


def test_random_slips(solution):
    assert_like_the_model(solution, "match", model.captures, ",,,%%&~*")


def test_random_continuations(solution):
    assert_like_the_model(solution, "match", model.captures, ",,,//&~*")


def test_random_sequences_and_alternatives(solution):
    assert_like_the_model(solution, "match", model.captures, ",,|?")


def test_random_rounds(solution):
    assert_like_the_model(solution, "match", model.captures, ",|**+")


def test_random_intersections_and_complements(solution):
    assert_like_the_model(solution, "match", model.captures, ",,&~*")


def test_random_patterns_of_every_kind(solution):
    assert_like_the_model(solution, "match", model.captures, ALL_KINDS)


def test_random_searches(solution):
    assert_like_the_model(solution, "find", model.pieces, ALL_KINDS)


def enumerated(seed):
    """Sources with their texts of up to four letters. `c` stands for all 24 letters that no source names."""
    rng = random.Random(seed)
    texts = ["".join(letters) for length in range(5) for letters in itertools.product("abc", repeat=length)]
    for _ in range(30):
        tree = ("&", model.random_tree(rng, 4, ALL_KINDS), ("~", model.random_tree(rng, 3, ",|*")))
        yield model.source(tree), [text for text in texts if model.captures(tree, text) is not None]


def test_random_examples_are_shortest_and_first(solution):
    cases = [(f"{source}&.?.?.?.?", texts) for source, texts in enumerated(1)]
    assert ask(solution, "example", [(s, [()]) for s, _ in cases]) == [
        texts[:1] or [None] for _, texts in cases
    ]


def test_knows_when_no_text_of_any_length_matches(solution):
    sources = ["(a*b*)*&~([ab]*)", "(..)*&.(..)*", "~((~a)*|a)", "~([abcdefghijklmnopqrstuvwxy]*)", ""]
    assert ask(solution, "example", [(s, [()]) for s in sources]) == [[None], [None], [None], ["z"], [""]]


def test_random_counts_take_each_text_once(solution):
    cases = list(enumerated(2))
    assert ask(solution, "count", [(source, [(n,) for n in range(5)]) for source, _ in cases]) == [
        [sum(24 ** text.count("c") for text in texts if len(text) == n) for n in range(5)]
        for _, texts in cases
    ]


def test_rounds_that_look_far_ahead_in_time(gate):
    cases = [("(a|<x:c>|(a.*b&~(.*bb)))*<end:bb>", [("a" * 14_000 + "c" + "a" * 15_000 + "bb",)])]
    assert ask(gate(cpu_seconds=3), "match", cases) == [[[("x", 14_000, 14_001), ("end", 29_001, 29_003)]]]


def test_pieces_that_look_far_ahead_in_time(gate):
    cases = [("ab|[ac](...)*z", [(("ab" + "c" * 8) * 3000,)])]
    assert ask(gate(cpu_seconds=3), "find", cases) == [[[(i, i + 2) for i in range(0, 30_000, 10)]]]


def test_a_vast_automaton_in_time(gate):
    text = "".join(random.Random(3).choices("ab", k=2000))
    last = text.rindex("a", 0, 2000 - 22)
    cases = [
        (f"<head:.*>a{'.' * 22}<tail:b*|.*a.*&~(.*c)>&.*b{'.' * 21}", [(text[:-22] + "b" + text[-21:],)])
    ]
    assert ask(gate(cpu_seconds=3), "match", cases) == [[[("head", 0, last), ("tail", last + 23, 2000)]]]


def test_slips_in_a_vast_automaton_in_time(gate):
    text = "".join(random.Random(4).choices("abcccc", k=1500)) + "c" * 100
    end = max(
        n
        for n in range(1450, 1601)
        if any(re.fullmatch(".*a.{20}b", s) for s in model.slips(text[n - 24 : n]))
    )
    cases = [(f"<x:(.*a{'.' * 20}b)%>.*", [(text,)])]
    assert ask(gate(cpu_seconds=3), "match", cases) == [[[("x", 0, end)]]]


def test_finds_a_word_with_two_slips_in_time(gate):
    rng, letters = random.Random(5), "minerals" + "x"  # x stands for every other letter
    near = sorted(
        {far for near in set(model.slips("minerals", letters)) for far in model.slips(near, letters)}
    )
    words = rng.choices(near, k=3000)
    text = "".join(word[rng.randrange(3) :] + rng.choice(letters) * rng.randrange(5) for word in words)[
        :30_000
    ]
    known, pieces, start = set(near), [], 0
    while start < len(text):
        ends = [end for end in range(start + 6, min(start + 10, len(text)) + 1) if text[start:end] in known]
        pieces += [(start, end) for end in ends[-1:]]
        start = max(ends, default=start + 1)
    assert ask(gate(cpu_seconds=3), "find", [("(minerals)%%", [(text,)])]) == [[pieces]]


@probe
def example_and_count(solution, long_source, rich_source):
    return solution.Pattern(long_source).example(), solution.Pattern(rich_source).count(300)


def test_long_examples_and_counts_in_time(gate):
    source = "&".join(f"({'.' * n})+" for n in (7, 11, 13))
    free = [1, 26]  # texts without "ab", by length
    while len(free) <= 300:
        free.append(26 * free[-1] - free[-2])
    assert example_and_count(gate(cpu_seconds=3), source, "(.*a.*)*b*&.*ab.*") == (
        "a" * 1001,
        26**300 - free[300],
    )
