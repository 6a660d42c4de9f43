"""What a reader is shown."""

from .folding import fold
from .markup import text_of
from .matching import hits


def highlight(source, query):
    for start, end in reversed(hits(source, query)):
        drift = len(fold(source[:start] + ".")) - 1 - start
        start, end = start - drift, end - drift
        source = f"{source[:start]}<mark>{source[start:end]}</mark>{source[end:]}"
    return source


def snippets(source, query, context):
    return [text_of(source[max(start - context, 0) : end + context]) for start, end in hits(source, query)]
