"""Blacking out."""

from .matching import hits

BLOCK = "█"


def redact(source, query):
    count = 0
    for start, end in hits(source, query):
        source = source[:start] + BLOCK * (end - start) + source[end:]
        count += end - start
    return source, count
