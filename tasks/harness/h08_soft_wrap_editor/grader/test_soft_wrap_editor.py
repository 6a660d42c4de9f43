import itertools
import random
import textwrap

import pytest

from evaluation.kit import probe

WIDE = "\u4e00\u9fff"
SOFT = "\xad"


@probe
def play(solution, text, width, calls):
    editor = solution.Editor(text, width)
    return [getattr(editor, name)(*arguments) for name, *arguments in calls]


def filled(rest, indent, width):
    """Where a row ends, its openings up to there, and its offsets' columns, a character at a time."""
    columns, openings = [indent], []
    for i, char in enumerate(rest):
        columns.append(columns[-1] + (char != SOFT) + (char in WIDE))
        if char != " " and rest[:i].strip(" ") and rest[i - 1] in " -" + SOFT * (columns[i] < width):
            openings.append(i)
        if char != " " and columns[-1] > width:
            return max(openings, default=i), openings, columns
    return len(rest), openings, columns


def laid_out(text, width):
    """The shown rows, and the (row, column) of every offset."""
    shown, places = [], []
    for line in text.split("\n"):
        hang, starts, cuts = min(len(line) - len(line.lstrip(" ")), width // 2), [0], []
        while not cuts or starts[-1] < len(line):
            cuts.append(filled(line[starts[-1] :], hang if cuts else 0, width))
            starts.append(starts[-1] + cuts[-1][0])
        if len(cuts) > 1 and not cuts[-1][1] and len(cuts[-2][1]) > 1:
            earlier = starts[-3] + cuts[-2][1][-2]
            if filled(line[earlier:], hang, width)[0] == len(line) - earlier:
                starts[-2] = earlier
        for start, end in itertools.pairwise(starts):
            _, openings, columns = filled(line[start:], hang if start else 0, width)
            places += [(len(shown), column) for column in columns[: end - start + (end == len(line))]]
            hyphen = end - start in openings and line[end - 1] == SOFT
            shown.append(" " * columns[0] + line[start:end].replace(SOFT, "") + "-" * hyphen)
    return shown, places


def common(old, new):
    return [*(a == b for a, b in zip(old, new, strict=False)), False].index(False)


def repaint(old, new):
    first = common(old, new)
    last = common(old[first:][::-1], new[first:][::-1])
    return first, len(old) - first - last, new[first : len(new) - last]


def assert_like_a_fresh_layout(solution, pieces, others=()):
    rng = random.Random("".join([*pieces, *others]))
    for _ in range(12):
        text, width = start_with = "".join(rng.choices(pieces, k=16)), rng.randint(4, 10)
        shown, history, calls, expected = laid_out(text, width)[0], [], [], []
        for _ in range(50):
            name = rng.choice(["replace", "replace", "replace", *others])
            if name == "replace":
                start = rng.choice([0, len(text), *rng.choices(range(len(text) + 1), k=8)])
                end = min(len(text), start + rng.choice([0, 0, 1, 1, 3, 12 if len(text) > 50 else 2]))
                calls.append((name, start, end, "".join(rng.choices(pieces, k=rng.choice([0, 1, 1, 2])))))
                history.append(text)
                text = text[:start] + calls[-1][3] + text[end:]
            elif name == "resize":
                width = rng.randint(4, 10)
                calls.append((name, width))
            elif history:
                text = history.pop()
                calls.append((name,))
            else:
                continue
            old, (shown, places) = shown, laid_out(text, width)
            offset, row, column = rng.randint(0, len(text)), rng.randrange(len(shown)), rng.randrange(13)
            offsets = [i for i, place in enumerate(places) if place[0] == row]
            nearest = max((i for i in offsets if places[i][1] <= column), default=offsets[0])
            calls += [("locate", offset), ("offset_at", row, column), ("rows", row, 2), ("height",)]
            expected += [repaint(old, shown), places[offset], nearest, shown[row : row + 2], len(shown)]
        assert play(solution, *start_with, [*calls, ("text",)]) == [*expected, text]


def test_the_worked_example(solution):
    calls = [("rows", 0, 9), ("locate", 11), ("offset_at", 0, 50), ("replace", 11, 16, "put")]
    assert play(solution, "  one well-known fact\nend", 11, calls) == [
        ["  one well-", "  known ", "  fact", "end"],
        (1, 2),
        10,
        (1, 2, ["  put fact"]),
    ]


def test_empty_paragraphs_have_a_row(solution):
    calls = [("rows", 0, 5), ("rows", 0, 0), ("replace", 0, 0, "\n"), ("locate", 1), ("undo",), ("undo",)]
    assert play(solution, "", 4, calls) == [[""], [], (1, 0, [""]), (1, 0), (1, 1, []), None]


def test_only_spaces_hang_and_only_newlines_split(solution):
    rows = ["      ", "  a     ", "  \t\r", "  \u2028\uac00"]
    assert play(solution, "      a     \t\r\u2028\uac00", 4, [("rows", 0, 9)]) == [rows]


def test_bad_arguments_raise_and_change_nothing(solution):
    with pytest.raises(ValueError):
        solution.Editor("", 3)
    editor = solution.Editor("ab cd", 4)
    calls = [("resize", 3), ("locate", -1), ("locate", 6), ("rows", 2, 0), ("rows", -1, 1), ("rows", 0, -1)]
    calls += [("offset_at", 2, 0), ("offset_at", -1, 0), ("offset_at", 0, -1)]
    for name, *arguments in calls + [("replace", *span, "x") for span in ((-1, 0), (2, 1), (0, 6))]:
        with pytest.raises(ValueError):
            getattr(editor, name)(*arguments)
    assert [editor.undo(), editor.replace(0, 0, "")] == [None, (2, 0, [])]


def test_an_edit_can_change_the_row_before_the_previous_one(solution):
    calls = [("rows", 0, 9), ("replace", 4, 5, "")]
    assert play(solution, "-abc\u4e00", 4, calls) == [["-", "abc", "\u4e00"], (0, 3, ["-abc"])]


def test_a_leading_space_moves_every_row_of_its_paragraph(solution):
    assert play(solution, "aaaa bbbb cccc\ndd", 7, [("replace", 0, 0, " ")]) == [
        (0, 3, [" aaaa ", " bbbb ", " cccc"])
    ]


def test_among_equal_rows_the_last_is_repainted(solution):
    calls = [("replace", 0, 4, ""), ("undo",)]
    assert play(solution, "abc " * 50 + "end", 4, calls) == [(49, 1, []), (49, 0, ["abc "])]


def test_a_soft_hyphen_needs_room_to_be_shown(solution):
    text = "an un\xadfor\xadgot\xadten day"
    assert play(solution, text, 11, [("rows", 0, 9)]) == [["an unfor-", "gotten day"]]
    assert play(solution, "abcd\xadef", 4, [("rows", 0, 9), ("offset_at", 0, 4)]) == [["abcd", "ef"], 4]


def test_a_lone_last_word_gets_company_if_it_fits(solution):
    calls = [("rows", 0, 9), ("replace", 12, 12, " e"), ("replace", 12, 14, "dddd")]
    assert play(solution, "aa bb cc ddd", 8, calls) == [
        ["aa bb ", "cc ddd"],
        (0, 2, ["aa bb cc ", "ddd e"]),
        (1, 1, ["ddddddd"]),
    ]


def test_random_soft_hyphens(solution):
    assert_like_a_fresh_layout(solution, [SOFT, SOFT, "a" + SOFT, "bc", "d", " ", "efg", "-"])


def test_random_soft_hyphens_among_indents_and_wide_characters(solution):
    assert_like_a_fresh_layout(
        solution, [SOFT, SOFT * 3, "\n   ", " ", "a", "bcd", *WIDE], ["undo", "resize"]
    )


def test_random_short_paragraphs_of_short_words(solution):
    assert_like_a_fresh_layout(solution, ["a ", "b ", "cd ", "e", "f-", "g" + SOFT, "\n "], ["undo"])


def test_random_words(solution):
    assert_like_a_fresh_layout(solution, ["a", "bc ", "def ", " ", "ghijk"])


def test_random_hyphens_and_long_words(solution):
    assert_like_a_fresh_layout(solution, ["-", "a-", "bcdefg", "h", " ", "ij"])


def test_random_wide_characters(solution):
    assert_like_a_fresh_layout(solution, [*WIDE, WIDE, "a", "bc", " ", "-"])


def test_random_indented_paragraphs(solution):
    assert_like_a_fresh_layout(solution, ["\n", "\n  ", " ", "    ", "ab ", "cde", "f", "gh ij"])


def test_random_repetitive_text(solution):
    assert_like_a_fresh_layout(solution, ["aa ", "aa ", "aa aa ", "aa \n", "aaaa"], ["undo"])


def test_random_undo_across_resizes(solution):
    assert_like_a_fresh_layout(
        solution, ["\n ", " ", "  ", "-", "ab", "cdef", *WIDE], ["undo", "undo", "resize"]
    )


@probe
def screen_after(solution, text, edits):
    """Paints a screen from the changes' answers alone."""
    editor = solution.Editor(text, 40)
    screen, misplaced = list(editor.rows(0, editor.height())), 0
    for edit in edits:
        first, removed, added = editor.replace(*edit) if edit else editor.undo()
        screen[first : first + removed] = added
        if edit:
            misplaced += editor.offset_at(*editor.locate(edit[0])) != edit[0]
    return screen, misplaced


def wrapped(line):
    rows = textwrap.wrap(line, 40, break_on_hyphens=False)
    if len(rows) > 1 and " " not in rows[-1]:
        head, word = rows[-2].rsplit(" ", 1)
        rows[-2:] = head, f"{word} {rows[-1]}"
    return rows


def assert_in_time(gate, separators):
    rng = random.Random(len(separators))
    vocabulary = ["".join(rng.choices("abcdefgh", k=rng.randint(1, 11))) for _ in range(500)]
    pairs = zip(rng.choices(vocabulary, k=80_000), rng.choices(separators, k=80_000), strict=True)
    text = "".join(map("".join, pairs))[:590_000] + "z"
    edited, edits = bytearray(text, "ascii"), []
    while len(edits) < 998:
        at = edited.index(b" ", rng.randrange(len(text) - 500))
        word = " " + rng.choice(vocabulary)
        edits.append((at, at, word))
        if rng.random() < 0.2:
            edits.append(None)
        else:
            edited[at:at] = word.encode()
    screen, misplaced = screen_after(gate(cpu_seconds=4), text, edits)
    assert misplaced == 0
    assert [row.rstrip(" ") for row in screen] == [
        row for line in edited.decode().split("\n") for row in wrapped(line)
    ]


def test_edits_one_vast_paragraph_in_time(gate):
    assert_in_time(gate, [" "])


def test_edits_very_many_paragraphs_in_time(gate):
    assert_in_time(gate, [" "] * 5 + ["\n"])
