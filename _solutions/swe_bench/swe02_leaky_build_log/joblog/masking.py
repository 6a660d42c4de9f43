"""Hides occurrences of secrets. Places count the characters other than LF."""

from collections import deque

from .automaton import build

MASK = "***"


class Masker:
    def __init__(self, vault):
        self._vault = vault
        self._came = {}  # the place at which each secret came
        self._node = None  # the longest unfinished occurrence, or None until the automaton is built
        self._begun = ""  # its text, while there is no automaton
        self._place = 0
        self._held = deque()  # the text not yet shown, as (half place, character); LFs lie at odd ones
        self._hidden = deque()  # the held runs that are hidden for certain, as (first, last) half places
        self._in_mask = False

    def learn(self, name):
        self._drop_automaton()
        self._came[name] = self._place

    def forget(self, name):
        """Called while the vault still knows the secret. Returns the text that this releases."""
        self._drop_automaton()
        del self._came[name]
        return self.feed("")

    def feed(self, text):
        node = self._current()
        for char in text:
            if char == "\n":
                self._held.append((2 * self._place - 1, char))
                continue
            self._held.append((2 * self._place, char))
            self._place += 1
            node = node.step(char)
            if node.ending or node.shorter:
                self._count(node)
            node = self._unfinished(node)
        self._node = node
        return self._release(node.depth)

    def close(self):
        return self._release(0)

    def state(self):
        """Held text lies within the longest unfinished occurrence, so the vault can spell it again."""
        node = self._current()
        return {
            "begun": [*node.oldest[1:], node.depth] if node.depth else None,
            "place": self._place,
            "came": self._came,
            "held": [half for half, _ in self._held],
            "hidden": list(self._hidden),
            "in_mask": self._in_mask,
        }

    def restore(self, state):
        self._place, self._came, self._in_mask = state["place"], state["came"], state["in_mask"]
        self._begun = self._spelt(*state["begun"]) if state["begun"] else ""
        self._hidden = deque(map(tuple, state["hidden"]))
        self._held = deque(
            (half, "\n" if half % 2 else self._begun[half // 2 - self._place]) for half in state["held"]
        )

    def _spelt(self, name, which, length):
        return self._vault.spellings[name][which][:length]

    def _drop_automaton(self):
        if node := self._node:
            self._begun, self._node = self._spelt(*node.oldest[1:], node.depth) if node.depth else "", None

    def _current(self):
        if self._node is None:
            node = build(
                {
                    (came, name, which): spelling
                    for name, came in self._came.items()
                    for which, spelling in enumerate(self._vault.spellings[name])
                }
            )
            for char in self._begun:
                node = node.step(char)
            self._node = self._unfinished(node)
        return self._node

    def _unfinished(self, node):
        while node.depth and not (node.oldest and node.oldest[0] <= self._place - node.depth):
            node = node.fallback
        return node

    def _count(self, node):
        while node:
            start = self._place - node.depth
            for came, name, _ in node.ending:
                if came <= start:
                    self._vault.hits[name] += 1
                    self._hide(2 * start, 2 * self._place - 2)
            node = node.shorter

    def _hide(self, first, last):
        while self._hidden and self._hidden[-1][1] >= first:
            first = min(first, self._hidden.pop()[0])
        self._hidden.append((first, last))

    def _release(self, in_doubt):
        doubt, shown = 2 * (self._place - in_doubt), []
        while self._held:
            half, char = self._held[0]
            while self._hidden and self._hidden[0][1] < half:
                self._hidden.popleft()
            is_hidden = bool(self._hidden) and self._hidden[0][0] <= half
            if half >= doubt and not is_hidden:
                break
            self._held.popleft()
            if not (is_hidden and self._in_mask):
                shown.append(MASK if is_hidden else char)
            self._in_mask = is_hidden
        return "".join(shown)
