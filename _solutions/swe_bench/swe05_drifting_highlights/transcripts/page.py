"""One page. The README describes its methods."""

from . import display
from .markup import characters_of
from .matching import hits
from .redaction import redact


class Page:
    def __init__(self, source):
        self._notes = []  # (label, range of characters): redaction keeps the number of characters
        self._load(source)

    def find(self, query):
        return [self._span_of(hit) for hit in hits(self._text, query)]

    def highlight(self, query):
        return display.highlight(self.source, self._text, self._spans, query)

    def snippets(self, query, context):
        return display.snippets(self._text, query, context)

    def annotate(self, query, label):
        self._notes += [(label, hit) for hit in hits(self._text, query)]

    def notes(self):
        return [(label, self._span_of(hit)) for label, hit in self._notes]

    def redact(self, query):
        source, count = redact(self.source, self._text, self._spans, query)
        self._load(source)
        return count

    def _load(self, source):
        self.source = source
        self._text, self._spans = characters_of(source)

    def _span_of(self, hit):
        return self._spans[hit[0]][0], self._spans[hit[-1]][1]
