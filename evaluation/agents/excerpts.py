"""Keeping the two ends of a long output. No word is cut, since half of a key would escape redaction."""

MARK = b"\n[... left out ...]\n"


class Excerpt:
    def __init__(self, limit: int) -> None:
        self._half = limit // 2
        self._head = bytearray()
        self._tail = bytearray()
        self._cut = False

    def add(self, chunk: bytes) -> None:
        room = self._half - len(self._head)
        self._head += chunk[:room]
        self._tail += chunk[room:]
        if len(self._tail) > self._half:
            del self._tail[: len(self._tail) - self._half]
            self._cut = True

    def text(self) -> str:
        content = self._head + self._tail
        if self._cut:
            head = self._head[: max(self._head.rfind(b"\n"), self._head.rfind(b" "), 0)]
            breaks = [index for index in (self._tail.find(b"\n"), self._tail.find(b" ")) if index >= 0]
            content = head + MARK + (self._tail[min(breaks) + 1 :] if breaks else b"")
        return content.decode(errors="replace")


def shorten(text: str, limit: int) -> str:
    excerpt = Excerpt(limit)
    excerpt.add(text.encode(errors="replace"))
    return excerpt.text()
