"""YAML's events, built into values that remember their lines.

PyYAML's own loaders will not do: they keep the last of two equal keys, read `1.10` as 1.1 and `no` as False,
and expand aliases without bound.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any

import yaml

_MAX_DEPTH = 64
_NOTHING = ("", "~", "null", "Null", "NULL")
_PLAIN_TAGS = {f"tag:yaml.org,2002:{name}" for name in ("str", "int", "float", "bool", "null", "seq", "map")}


@dataclass(frozen=True)
class Node:
    value: Any  # a dict, a list, text as it was typed, or None
    line: int
    children: dict[str | int, "Node"] = field(default_factory=dict)
    size: int = 1  # with every alias expanded
    height: int = 0


class BadYaml(Exception):
    def __init__(self, line: int, problem: str) -> None:
        super().__init__(problem)
        self.line = line


class TooLarge(BadYaml):
    pass


def build_tree(content: bytes, max_size: int) -> Node:
    events = yaml.parse(content, Loader=getattr(yaml, "CSafeLoader", yaml.SafeLoader))
    builder = _Builder(events, max_size)
    documents = [builder.node(event, 0) for event in events if isinstance(event, yaml.NodeEvent)]
    filled = [document for document in documents if document.value is not None]
    if len(filled) > 1:
        raise BadYaml(filled[1].line, "a second document starts after `---`, and a file may hold only one")
    return filled[0] if filled else Node(None, 1)


class _Builder:
    def __init__(self, events: Iterator[Any], max_size: int) -> None:
        self._events = events
        self._max_size = max_size
        self._anchors: dict[str, Node] = {}

    def node(self, event: Any, depth: int) -> Node:
        line = event.start_mark.line + 1
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self._anchors:
                raise BadYaml(line, f"*{event.anchor} names no anchor above it; if it is text, quote it")
            return self._anchors[event.anchor]
        if event.tag and event.tag not in _PLAIN_TAGS:
            raise BadYaml(line, f"the tag {event.tag} is not supported; if it is text, quote it")
        if depth > _MAX_DEPTH:
            raise BadYaml(line, f"values are nested more than {_MAX_DEPTH} deep")
        if isinstance(event, yaml.ScalarEvent):
            is_nothing = event.implicit[0] and event.value in _NOTHING
            node = Node(None if is_nothing else event.value, line, size=len(event.value.encode()) + 1)
        elif isinstance(event, yaml.SequenceStartEvent):
            items = [self.node(item, depth + 1) for item in self._until_end()]
            node = self._collection([item.value for item in items], line, dict(enumerate(items)))
        else:
            entries = self._entries(depth + 1)
            node = self._collection({key: entry.value for key, entry in entries.items()}, line, entries)
        if event.anchor:
            self._anchors[event.anchor] = node
        return node

    def _until_end(self) -> Iterator[Any]:
        while not isinstance(event := next(self._events), yaml.CollectionEndEvent):
            yield event

    def _entries(self, depth: int) -> dict[str | int, Node]:
        entries: dict[str | int, Node] = {}
        for event in self._until_end():
            key = self.node(event, depth)
            if not isinstance(key.value, str):
                raise BadYaml(key.line, "a key must be text; quote a value that starts with { or [")
            if key.value in entries:
                first = entries[key.value].line
                raise BadYaml(key.line, f"the key {key.value!r} is repeated (first on line {first})")
            entry = self.node(next(self._events), depth)
            entries[key.value] = replace(entry, line=key.line, size=entry.size + key.size)
        return self._merged(entries.pop("<<")) | entries if "<<" in entries else entries

    def _merged(self, merge: Node) -> dict[str | int, Node]:
        sources = list(merge.children.values()) if isinstance(merge.value, list) else [merge]
        if not all(isinstance(source.value, dict) for source in sources):
            raise BadYaml(merge.line, "<< must name keys and values, or a list of such")
        # Each merge copies its entries, so that many small merges are a bomb too.
        self._max_size -= sum(len(source.children) for source in sources)
        if self._max_size < 0:
            raise TooLarge(merge.line, "")
        return {key: entry for source in reversed(sources) for key, entry in source.children.items()}

    def _collection(self, value: Any, line: int, children: dict[str | int, Node]) -> Node:
        size = 1 + sum(child.size for child in children.values())
        height = 1 + max((child.height for child in children.values()), default=0)
        if size > self._max_size:
            raise TooLarge(line, "")
        if height > _MAX_DEPTH:
            raise BadYaml(line, f"values are nested more than {_MAX_DEPTH} deep")
        return Node(value, line, children, size, height)
