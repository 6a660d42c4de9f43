"""The syntax of --agents: `name[option,option],name`."""

import re
from collections.abc import Iterator

from evaluation.errors import InputError

_QUOTED = r""""[^"]*"|'[^']*'"""
_PIECE = re.compile(rf"{_QUOTED}|.", re.DOTALL)
_AGENT = re.compile(r"([^\[\]\s]+)\s*(?:\[(.*)\])?", re.DOTALL)


def parse_agents(text: str) -> list[tuple[str, list[str]]]:
    """Each adapter's name, with its options."""
    agents = []
    for part in _split(text):
        if not (agent := _AGENT.fullmatch(part)):
            raise InputError(f"--agents: {part!r} is not of the form name[option,option].")
        agents.append((agent[1], [_unquoted(option) for option in _split(agent[2] or "")]))
    if not agents:
        raise InputError("--agents names no agent. See: mihaco eval --list")
    return agents


def _split(text: str) -> Iterator[str]:
    """At the commas outside quotes and brackets. Options may hold brackets, as `sonnet[1m]` does."""
    part, depth = "", 0
    for piece in _PIECE.findall(text + ","):
        if piece in ("'", '"'):
            raise InputError(f"--agents: a {piece} is not closed in {text!r}.")
        depth += (piece == "[") - (piece == "]")
        if depth < 0:
            raise InputError(f"--agents: a ] has no [ in {text!r}.")
        if piece == "," and not depth:
            yield from filter(None, [part.strip()])
            part = ""
        else:
            part += piece
    if depth:
        raise InputError(f"--agents: a [ is not closed in {text!r}. Quote the whole value for the shell.")


def _unquoted(option: str) -> str:
    return re.sub(_QUOTED, lambda quoted: quoted[0][1:-1], option)
