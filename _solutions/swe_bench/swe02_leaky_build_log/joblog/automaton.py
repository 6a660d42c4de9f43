"""Finds many spellings at once, after Aho and Corasick."""

from collections import deque


class Node:
    """A beginning of some spellings. Each is known as (when its secret came, name, which spelling)."""

    __slots__ = ("children", "depth", "ending", "fallback", "oldest", "shorter")

    def __init__(self, depth):
        self.depth, self.children, self.ending = depth, {}, []
        self.oldest = None  # of the spellings that go on from here
        self.fallback = None  # the longest proper suffix that is a node
        self.shorter = None  # the longest at which a spelling ends

    def step(self, char):
        node = self
        while char not in node.children and node.fallback:
            node = node.fallback
        return node.children.get(char, node)


def build(spellings):
    root = Node(0)
    for key, spelling in sorted(spellings.items()):
        node = root
        for char in spelling:
            node.oldest = node.oldest or key
            if char not in node.children:
                node.children[char] = Node(node.depth + 1)
            node = node.children[char]
        node.ending.append(key)
    queue = deque([root])
    while queue:
        node = queue.popleft()
        for char, child in node.children.items():
            child.fallback = back = node.fallback.step(char) if node.fallback else root
            child.shorter = back if back.ending else back.shorter
            queue.append(child)
    return root
