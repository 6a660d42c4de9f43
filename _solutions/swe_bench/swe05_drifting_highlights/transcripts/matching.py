"""Where a query stands in a page, as ranges of its characters."""

from collections import defaultdict

from .folding import DOUBTFUL_HYPHEN, fold, fold_with_origins, is_accent

UNREADABLE = "\ufffd"


def _ends(letters, wanted):
    """Where each reading of `wanted` ends. Bit n of the state: its first n + 1 letters were just read."""
    fits = defaultdict(int)
    for place, letter in enumerate(wanted):
        fits[letter] |= 1 << place
    fits[UNREADABLE] |= sum(bits for letter, bits in fits.items() if letter.isalnum())
    fits[DOUBTFUL_HYPHEN] = fits["-"]
    state = 0
    for end, letter in enumerate(letters, 1):
        advanced = (state << 1 | 1) & fits[letter]
        if advanced.bit_length() == len(wanted):
            yield end
        state = advanced | state if letter == DOUBTFUL_HYPHEN else advanced


def occurrences(text, query):
    """From left to right. No reading lies inside another, so starts and ends pair up in order."""
    wanted = fold(query)
    if not wanted:
        return
    letters, origins = fold_with_origins(text)

    def is_boundary(place):
        return place in (0, len(origins)) or origins[place - 1] != origins[place]

    starts = sorted(len(letters) - end for end in _ends(letters[::-1], wanted[::-1]))
    for start, end in zip(starts, _ends(letters, wanted), strict=True):
        if is_boundary(start) and is_boundary(end):
            stop = origins[end - 1] + 1
            while stop < len(text) and is_accent(text[stop]):
                stop += 1
            yield range(origins[start], stop)


def hits(text, query):
    taken = []
    for covered in occurrences(text, query):
        if not taken or covered.start >= taken[-1].stop:
            taken.append(covered)
    return taken
