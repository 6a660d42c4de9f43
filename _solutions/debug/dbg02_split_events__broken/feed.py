"""Events from a stream of bytes that arrives in chunks."""

import codecs
import re

LINE_END = re.compile(r"\r\n|\r|\n")
DEFAULT_NAME = "message"


class LineSplitter:
    def __init__(self) -> None:
        self._decoder = codecs.getincrementaldecoder("utf-8-sig")(errors="replace")
        self._partial = ""
        self._after_return = False  # so a line feed would only complete the last line's ending

    def feed(self, chunk: bytes) -> list[str]:
        """The lines that this chunk completes, without their endings."""
        text = self._decoder.decode(chunk)
        ended_in_return, self._after_return = self._after_return, text.endswith("\r")
        if ended_in_return:
            text = text.removeprefix("\n")
        *lines, self._partial = LINE_END.split(self._partial + text)
        return lines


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
