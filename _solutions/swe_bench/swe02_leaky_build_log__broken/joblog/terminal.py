"""Removes what only a terminal understands."""

import re

ESCAPE = re.compile(r"\x1b[^A-Za-z]*[A-Za-z]?")
LINE_END = re.compile(r"\r\n?")


def plain(text):
    return LINE_END.sub("\n", ESCAPE.sub("", text))
