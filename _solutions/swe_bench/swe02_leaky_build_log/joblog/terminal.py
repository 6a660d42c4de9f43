"""Removes what only a terminal understands."""

from dataclasses import dataclass
from string import ascii_letters


@dataclass
class Terminal:
    in_escape: bool = False
    after_cr: bool = False

    def feed(self, text):
        shown = []
        for char in text:
            if self.in_escape or char == "\x1b":
                self.in_escape = char not in ascii_letters
                continue
            if not (self.after_cr and char == "\n"):
                shown.append("\n" if char == "\r" else char)
            self.after_cr = char == "\r"
        return "".join(shown)


def plain(text):
    return Terminal().feed(text)
