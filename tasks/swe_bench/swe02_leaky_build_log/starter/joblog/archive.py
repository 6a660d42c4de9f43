"""The copy of a log that is kept."""


class Archive:
    def __init__(self):
        self._pieces = []

    def append(self, piece):
        self._pieces.append(piece)
        return piece

    def lines(self):
        lines = "".join(self._pieces).split("\n")
        if not lines[-1]:
            lines.pop()
        return [f"{number} {line}" for number, line in enumerate(lines, 1)]
