"""Pages as lists of tokens, each with its meaning and folded form written out, so that nothing is parsed."""

from itertools import groupby

ACUTE, IOTA_BELOW, SOFT_HYPHEN = "\u0301", "\u0345", "\xad"
SMUDGE = "\ufffd"
TAGS = ["<i>", "</i>", '<a title="s &amp; a">']
ENTITIES = {"&szlig;": "ß", "&aacute;": "á", "&#769;": ACUTE, "&nbsp;": "\xa0", "&amp;": "&", "&#10;": "\n"}
FOLDED = {"ß": "ss", "á": "a", "S": "s", "\ufb01": "fi", "\u2026": "...", "\U0001d400": "a", "\u0130": "i"}
FOLDED |= {"\xa0": " ", "\xa8": " ", "\uff0d": "-", ACUTE: "", SOFT_HYPHEN: "", IOTA_BELOW: "\u03b9"}


def letters_of(page, hyphen=None):
    """(letter, index of its token) for the folded page, with `hyphen` for each that is in doubt."""
    meanings = [(ENTITIES.get(token, token), index) for index, token in enumerate(page) if token not in TAGS]
    letters = [(letter, index) for char, index in meanings for letter in FOLDED.get(char, char)]
    plain, dropped = "".join(letter for letter, _ in letters), set()
    for place, letter in enumerate(plain):
        rest = plain[place + 1 :]
        gap = rest[: len(rest) - len(rest.lstrip())]
        if letter == "-" and plain[:place][-1:].isalpha() and "\n" in gap and rest.lstrip()[:1].isalpha():
            dropped.update(range(place + bool(hyphen), place + 1 + len(gap)))
            letters[place] = (hyphen, letters[place][1])
    result = []
    for is_space, run in groupby(
        (item for place, item in enumerate(letters) if place not in dropped), lambda item: item[0].isspace()
    ):
        items = list(run)
        result += [(" ", items[0][1])] if is_space else items
    return [item for place, item in enumerate(result) if item[0] != " " or 0 < place < len(result) - 1]


def readings(letters, query, start):
    """The end of each way to read the query from there."""
    if not query:
        yield start
    elif start < len(letters):
        letter = letters[start][0]
        if (
            letter == query[0]
            or (letter, query[0]) == ("?", "-")
            or (letter == SMUDGE and query[0].isalnum())
        ):
            for skipped in (
                (0, 1) if query[1:] and letters[start + 1 :] and letters[start + 1][0] == "?" else (0,)
            ):
                yield from readings(letters, query[1:], start + 1 + skipped)


def occurrences(page, query):
    """For each, the indices of the tokens that it covers."""
    letters, found = letters_of(page, "?"), []
    characters = [index for index, token in enumerate(page) if token not in TAGS]
    for start, end in [(at, end) for at in range(len(letters)) for end in readings(letters, query, at)]:
        taken, left = letters[start:end], letters[:start] + letters[end:]
        if not {i for _, i in taken} & {i for _, i in left}:
            covered = [index for index in characters if taken[0][1] <= index <= taken[-1][1]]
            for index in characters[characters.index(covered[-1]) + 1 :]:
                if page[index] not in (ACUTE, "&#769;"):
                    break
                covered.append(index)
            found.append(covered)
    return found


def hits(page, query):
    taken = []
    for covered in occurrences(page, query):
        if not any(set(covered) & set(other) for other in taken):
            taken.append(covered)
    return taken


def span(page, covered):
    return len("".join(page[: covered[0]])), len("".join(page[: covered[-1] + 1]))


def highlighted(page, query):
    page = list(page)
    for covered in hits(page, query):
        for index in covered:
            page[index] = (
                "<mark>" * (index - 1 not in covered) + page[index] + "</mark>" * (index + 1 not in covered)
            )
    return "".join(page)


def snippets(page, query, context):
    meanings = ["" if token in TAGS else ENTITIES.get(token, token) for token in page]
    return [
        "".join(meanings[: covered[0]])[::-1][:context][::-1]
        + "".join(meanings[index] for index in covered)
        + "".join(meanings[covered[-1] + 1 :])[:context]
        for covered in hits(page, query)
    ]
