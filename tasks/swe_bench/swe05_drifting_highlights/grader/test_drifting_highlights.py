import random

import tokens

from evaluation.kit import probe

ALPHABET = [*"ssssaa  --\n\nfi", "-\n", tokens.SMUDGE, *tokens.TAGS, *tokens.ENTITIES, *tokens.FOLDED]


@probe
def ask(solution, source, *calls):
    page = solution.Page(source)
    return [*(getattr(page, name)(*arguments) for name, *arguments in calls), page.source]


def marked(solution, source, query):
    return ask(solution, source, ("highlight", query))[0].replace("<mark>", "[").replace("</mark>", "]")


def cases(seed):
    """Pages, each with two queries cut from its folded form."""
    rng = random.Random(seed)
    for _ in range(120):
        page = [
            part for token in rng.choices(ALPHABET, k=30) for part in (token if token == "-\n" else [token])
        ]
        folded = "".join(letter for letter, _ in tokens.letters_of(page))
        starts = rng.choices(range(len(folded)), k=2)
        yield page, *(folded[start : start + rng.randint(1, 5)].strip() or "ss" for start in starts)


def test_the_reported_page(solution):
    assert marked(solution, "Die Straße am Markt ist eng", "markt") == "Die Straße am [Markt] ist eng"


def test_folding_and_empty_queries_are_as_before(solution):
    for page, _, _ in cases(0):
        text = "".join(tokens.ENTITIES.get(token, token) for token in page if token not in tokens.TAGS)
        assert solution.fold(text) == "".join(letter for letter, _ in tokens.letters_of(page))
    assert ask(solution, "a b", ("find", " \u0301"), ("redact", "")) == [[], 0, "a b"]


def test_part_of_a_character_is_no_occurrence(solution):
    assert marked(solution, "Straße Stras", "stras") == "Straße [Stras]"
    assert marked(solution, "한 하", "하") == "한 [하]"


def test_a_refused_place_does_not_hide_the_next_one(solution):
    assert marked(solution, "sß sss", "ss") == "s[ß] [ss]s"


def test_accents_are_covered_across_tags_but_not_across_a_soft_hyphen(solution):
    assert (
        marked(solution, "e<i>&#769;\u0300</i>x e\xad\u0301", "e")
        == "[e]<i>[&#769;\u0300]</i>x [e]\xad\u0301"
    )


def test_a_mark_that_folds_to_a_letter_is_no_accent(solution):
    assert marked(solution, "ßω\u0345", "ω") == "ß[ω]\u0345"


def test_marks_stop_at_tags_and_are_never_empty(solution):
    assert (
        marked(solution, "<p>ge-</p>\n<p><b>hen</b>gehen</p>", "gehen")
        == "<p>[ge-]</p>[\n]<p><b>[hen]</b>[gehen]</p>"
    )


def test_what_only_looks_like_markup_is_characters(solution):
    assert marked(solution, "&lt;i&gt; &amp;lt; &nope; a<3", "nope") == "&lt;i&gt; &amp;lt; &[nope]; a<3"
    assert marked(solution, "&lt;i&gt; <i>&amp;lt;", "<i> &l") == "[&lt;i&gt; ]<i>[&amp;l]t;"


def test_redaction_takes_overlapping_occurrences(solution):
    assert ask(solution, "b&aacute;n<i>ana</i>", ("redact", "ana")) == [5, "b██<i>███</i>"]


def test_random_spans(solution):
    for page, query, _ in cases(1):
        assert ask(solution, "".join(page), ("find", query))[0] == [
            tokens.span(page, hit) for hit in tokens.hits(page, query)
        ]


def test_random_highlights(solution):
    for page, query, _ in cases(2):
        assert ask(solution, "".join(page), ("highlight", query)) == [
            tokens.highlighted(page, query),
            "".join(page),
        ]


def test_random_snippets(solution):
    for page, query, _ in cases(3):
        seen = ask(solution, "".join(page), ("snippets", query, 0), ("snippets", query, 4))
        assert seen[:2] == [tokens.snippets(page, query, context) for context in (0, 4)]


def test_random_notes_stay_in_place_through_redactions(solution):
    for page, first, second in cases(4):
        calls, expected, pinned = [], [], []
        for noted, hidden in [(first, second), (first, first)]:
            pinned += [(hidden, hit) for hit in tokens.hits(page, noted)]
            covered = {index for found in tokens.occurrences(page, hidden) for index in found}
            if not calls:
                source = "".join(page)
            page = ["█" if index in covered else token for index, token in enumerate(page)]
            calls += [("annotate", noted, hidden), ("redact", hidden), ("notes",)]
            expected += [None, len(covered), [(label, tokens.span(page, hit)) for label, hit in pinned]]
        assert ask(solution, source, *calls) == [*expected, "".join(page)]


def test_a_long_page_is_highlighted_in_time(gate):
    seen = ask(gate(cpu_seconds=4), "Stra&szlig;e <i>Weg</i>  " * 4000, ("highlight", "weg"))
    assert seen[0].split("  ") == ["Stra&szlig;e <i><mark>Weg</mark></i>"] * 4000 + [""]


def test_a_long_page_is_redacted_in_time(gate):
    count, source = ask(gate(cpu_seconds=4), "Stra&szlig;e <i>Weg</i>  " * 4000, ("redact", "strasse"))
    assert (count, source.split("  ")) == (24_000, ["██████ <i>Weg</i>"] * 4000 + [""])


def test_each_hyphen_at_a_line_end_is_read_as_it_suits(solution):
    source = "Nord-\nOst-\nsee"
    assert marked(solution, source, "nord-ostsee") == f"[{source}]"
    assert marked(solution, source, "ost") == "Nord-\n[Ost]-\nsee"
    assert marked(solution, source, "ost-") == "Nord-\n[Ost-]\nsee"
    assert marked(solution, source, "-ost") == "Nord[-\nOst]-\nsee"
    assert marked(solution, source, "nord- ost") == source


def test_a_smudge_is_one_letter_or_digit(solution):
    assert marked(solution, "a\ufffdc ac a\ufffd\ufffdc", "a7c") == "[a\ufffdc] ac [a\ufffd\ufffd]c"
    assert marked(solution, "a\ufffdc abc", "a\ufffdc") == "[a\ufffdc] abc"
    assert marked(solution, "a\ufffdc", "a-c") == "a\ufffdc"


def test_random_pages_full_of_doubt(solution):
    rng = random.Random(5)
    parts = [*"ssssaaß-", "<i>", tokens.SMUDGE, tokens.ACUTE, *["-\n"] * 4, "\uff0d\u0301 \n"]
    for _ in range(200):
        page = [token for part in rng.choices(parts, k=25) for token in ([part] if part == "<i>" else part)]
        query = "".join(rng.choices("ssa-", k=rng.randint(1, 4)))
        covered = {index for found in tokens.occurrences(page, query) for index in found}
        assert ask(solution, "".join(page), ("highlight", query), ("redact", query)) == [
            tokens.highlighted(page, query),
            len(covered),
            "".join("█" if index in covered else token for index, token in enumerate(page)),
        ]


def test_a_long_query_that_overlaps_itself_is_redacted_in_time(gate):
    count, source = ask(gate(cpu_seconds=4), "aaa-\naa\ufffdaa" * 9999 + "b", ("redact", "a" * 5000))
    assert (count, source.lstrip("█")) == (99_990, "b")


def test_a_long_query_that_nearly_fits_everywhere_is_found_in_time(gate):
    source = "a-\na\ufffdaa" * 14_000 + "-b"
    query = "a" * 2496 + "-" + "a" * 2499 + "-b"
    seen = ask(gate(cpu_seconds=4), source, ("highlight", query))[0]
    assert (seen.index("<mark>"), seen.index("</mark>")) == (7 * 13_001, len(source) + 6)
