"""Blacking out."""

from .matching import occurrences

BLOCK = "█"


def redact(source, text, spans, query):
    covered = []
    for occurrence in occurrences(text, query):
        covered += range(max(occurrence.start, covered[-1] + 1 if covered else 0), occurrence.stop)
    untouched, done = [], 0
    for place in covered:
        start, end = spans[place]
        untouched.append(source[done:start])
        done = end
    return BLOCK.join([*untouched, source[done:]]), len(covered)
