"""A soft-wrapped text. An edit is laid out again only until its rows fall into step with the old ones."""

import re

WIDE = re.compile("[\u4e00-\u9fff]")
SPACES = re.compile(" *")
UP_TO_LAST_OPENING = re.compile(" *[^ ].*(?<=[ \xad-])(?=[^ ])")
SOFT = "\xad"
STRIDE = 128
REACH = 1  # how many rows before an edit can have looked as far as it


def _columns(text):
    return len(text) if text.isascii() else len(text) + len(WIDE.findall(text)) - text.count(SOFT)


def _fitting(text, at, end, room):
    """The last offset up to `end` that is at most `room` columns on from `at`."""
    while room > 1 and at < end:
        stop = min(end, at + room)
        if (used := _columns(text[at:stop])) > room:
            stop = min(end, at + room // 2)
            used = _columns(text[at:stop])
        at, room = stop, room - used
    while at < end and (room := room - _columns(text[at])) >= 0:
        at += 1
    return at


def _opening(text, at, last, room):
    """The last opening up to offset `last` in the row that starts at `at`, or None."""
    while match := UP_TO_LAST_OPENING.match(text, at, last + 1):
        last = match.end() - 1
        if text[last] != SOFT or _columns(text[at:last]) < room:
            return last + 1
    return None


def _filled(text, at, end, room):
    """Where a row ends if it takes all that it can."""
    misfit = SPACES.match(text, _fitting(text, at, end, room)).end()
    return end if misfit == end else _opening(text, at, misfit, room) or misfit


def _layout(text, at, width):
    """Yields (length, indent, shown) for each row from offset `at` on. A length counts the newline."""
    begin = text.rfind("\n", 0, at) + 1
    while begin <= len(text):
        end = text.find("\n", at)
        end = len(text) if end < 0 else end
        hang = SPACES.match(text, begin, begin + width // 2).end() - begin
        indent, rest = hang if at > begin else 0, width - hang
        stop = _filled(text, at, end, width - indent)
        while stop < end:
            following = _filled(text, stop, end, rest)
            if following == end and not _opening(text, stop, end - 1, rest):
                earlier = _opening(text, at, stop - 1, width - indent)
                if earlier and _filled(text, earlier, end, rest) == end:
                    stop = earlier
            shown = " " * indent + text[at:stop].replace(SOFT, "")
            hyphen = text[stop - 1] == SOFT and _columns(shown) < width
            yield stop - at, indent, shown + "-" * hyphen
            at, stop, indent = stop, following, hang
        yield end + 1 - at, indent, " " * indent + text[at:end].replace(SOFT, "")
        at = end + 1
        begin = at


def _damage(old, new, first=0, last=0):
    """`first` and `last` rows at the two ends are known to be equal."""
    common = min(len(old), len(new))
    while first < common and old[first] == new[first]:
        first += 1
    last = min(last, common - first)
    while last < common - first and old[-1 - last] == new[-1 - last]:
        last += 1
    return first, len(old) - first - last, new[first : len(new) - last]


def _require(condition):
    if not condition:
        raise ValueError("an argument is out of range")


class Editor:
    def __init__(self, text, width):
        self._text, self._shown, self._history = text, [], []
        self.resize(width)

    def text(self):
        return self._text

    def height(self):
        return len(self._shown)

    def rows(self, first, count):
        _require(0 <= first < self.height() and count >= 0)
        return self._shown[first : first + count]

    def locate(self, offset):
        _require(0 <= offset <= len(self._text))
        row, start = self._row_of(offset)
        return row, self._indents[row] + _columns(self._text[start:offset])

    def offset_at(self, row, column):
        _require(0 <= row < self.height() and column >= 0)
        start, room = sum(self._lengths[:row]), column - self._indents[row]
        return _fitting(self._text, start, start + self._lengths[row] - 1, room) if room >= 0 else start

    def resize(self, width):
        _require(width >= 4)
        old, self._width = self._shown, width
        self._lengths, self._indents, self._shown = map(
            list, zip(*_layout(self._text, 0, width), strict=True)
        )
        return _damage(old, self._shown)

    def replace(self, start, end, new):
        _require(0 <= start <= end <= len(self._text))
        self._history.append((start, start + len(new), self._text[start:end]))
        return self._splice(start, end, new)

    def undo(self):
        return self._splice(*self._history.pop()) if self._history else None

    def _row_of(self, offset):
        row = start = 0
        for stride in (STRIDE, 1):
            while start + (length := sum(self._lengths[row : row + stride])) <= offset:
                row, start = row + stride, start + length
        return row, start

    def _splice(self, start, end, new):
        row, at = self._row_of(start)
        first = max(row - REACH, 0)
        at -= sum(self._lengths[first:row])
        self._text = self._text[:start] + new + self._text[end:]
        fresh, kept, kept_at = [], first, at + len(new) - (end - start)
        for length, indent, shown in _layout(self._text, at, self._width):
            if at > start + len(new):
                while kept_at < at:
                    kept, kept_at = kept + 1, kept_at + self._lengths[kept]
                if kept_at == at and self._indents[kept] == indent:
                    break
            fresh.append((length, indent, shown))
            at += length
        else:
            kept = self.height()
        old = self._shown.copy()
        self._lengths[first:kept], self._indents[first:kept], self._shown[first:kept] = zip(
            *fresh, strict=True
        )
        return _damage(old, self._shown, first, len(old) - kept)
