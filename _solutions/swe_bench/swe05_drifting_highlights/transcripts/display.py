"""What a reader is shown."""

from .matching import hits


def highlight(source, text, spans, query):
    pieces, done = [], 0
    for hit in hits(text, query):
        for place in hit:
            start, end = spans[place]
            if place > hit.start and start == done:
                pieces.pop()
            else:
                pieces += [source[done:start], "<mark>"]
            pieces += [source[start:end], "</mark>"]
            done = end
    return "".join(pieces) + source[done:]


def snippets(text, query, context):
    return [text[max(hit.start - context, 0) : hit.stop + context] for hit in hits(text, query)]
