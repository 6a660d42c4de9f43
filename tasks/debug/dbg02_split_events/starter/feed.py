"""Events from a stream of bytes that arrives in chunks."""

import codecs

DEFAULT_NAME = "message"


class LineSplitter:
    def __init__(self) -> None:
        self._decoder = codecs.getincrementaldecoder("utf-8-sig")(errors="replace")
        self._partial = ""

    def feed(self, chunk: bytes) -> list[str]:
        """The lines that this chunk completes, without their endings."""
        text = self._decoder.decode(chunk)
        lines = (self._partial + text).splitlines(keepends=True)
        self._partial = lines.pop() if lines and lines[-1][-1] not in "\r\n" else ""
        return [line.rstrip("\r\n") for line in lines]


class FeedReader:
    def __init__(self) -> None:
        self.reset()

    def reset(self) -> None:
        self._lines = LineSplitter()
        self._name = ""
        self._data: list[str] = []

    def feed(self, chunk: bytes) -> list[tuple[str, str]]:
        events = []
        for line in self._lines.feed(chunk):
            if line:
                self._take_field(line)
                continue
            if self._data:
                events.append((self._name or DEFAULT_NAME, "\n".join(self._data)))
            self._name, self._data = "", []
        return events

    def _take_field(self, line: str) -> None:
        field, _, value = line.partition(":")
        value = value.removeprefix(" ")
        if field == "name":
            self._name = value
        elif field == "data":
            self._data.append(value)
