"""One page. The README describes its methods."""

from . import display
from .matching import hits
from .redaction import redact


class Page:
    def __init__(self, source):
        self.source = source
        self._notes = []

    def find(self, query):
        return hits(self.source, query)

    def highlight(self, query):
        return display.highlight(self.source, query)

    def snippets(self, query, context):
        return display.snippets(self.source, query, context)

    def annotate(self, query, label):
        self._notes += [(label, span) for span in self.find(query)]

    def notes(self):
        return list(self._notes)

    def redact(self, query):
        self.source, count = redact(self.source, query)
        return count
