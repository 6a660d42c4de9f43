"""The tree as one flat dict from full names to things, with every sum worked out afresh."""

KINDS = ("dir", "file")


class Nowhere(Exception):
    pass


class Model:
    def __init__(self):
        self.things = {(): ("dir", 0)}  # or ("file", number), or ("shortcut", text)
        self.amounts = [None]  # by number: a directory's quota, or a file's size
        self.history = ()

    def call(self, method, *arguments):
        if method == "undo":
            return self.undo()
        things, amounts = dict(self.things), list(self.amounts)
        before = {thing: (at, self.total(at)) for at, thing in things.items() if thing[0] == "dir"}
        try:
            result = getattr(self, method)(*arguments)
        except Nowhere:
            self.things, self.amounts = things, amounts
            return "PathError"
        over = [
            "/" + "/".join(before[thing][0])
            for at, thing in self.things.items()
            if thing in before and self.amounts[thing[1]] is not None
            if self.total(at) > max(before[thing][1], self.amounts[thing[1]])
        ]
        if over:
            self.things, self.amounts = things, amounts
            return "QuotaError", sorted(over)
        if method not in ("names", "usage", "exclusive", "room"):
            self.history += ((things, amounts),)
        return result

    def undo(self):
        if not self.history:
            return False
        (things, amounts), self.history = self.history[-1], self.history[:-1]
        self.things, self.amounts = dict(things), list(amounts)
        return True

    def batch(self, changes):
        for method, *arguments in changes:
            getattr(self, method)(*arguments)

    def find(self, path, kinds=KINDS, at=(), following=()):
        for part in filter(None, path.split("/")):
            if self.things[at][0] != "dir":
                raise Nowhere
            at = at if part == "." else at[:-1] if part == ".." else (*at, part)
            if at not in self.things or at in following:
                raise Nowhere
            kind, text = self.things[at]
            if kind == "shortcut":
                at = self.find(text, KINDS, () if text.startswith("/") else at[:-1], (*following, at))
        if self.things[at][0] not in kinds:
            raise Nowhere
        return at

    def entry(self, path, *used):
        way, _, name = path.rstrip("/").rpartition("/")
        at = (*self.find(way, ["dir"]), name)
        if name in ("", ".", "..") or (at in self.things) not in used:
            raise Nowhere
        return at

    def within(self, top):
        return {at[len(top) :]: thing for at, thing in self.things.items() if at[: len(top)] == top}

    def total(self, top):
        return sum(self.amounts[n] for kind, n in set(self.within(top).values()) if kind == "file")

    def fresh(self, kind, amount):
        self.amounts.append(amount)
        return kind, len(self.amounts) - 1

    def mkdir(self, new):
        self.things[self.entry(new, False)] = self.fresh("dir", None)

    def create(self, new, size):
        self.things[self.entry(new, False)] = self.fresh("file", size)

    def shortcut(self, text, new):
        self.things[self.entry(new, False)] = ("shortcut", text)

    def link(self, path, new):
        self.things[self.entry(new, False)] = self.things[self.find(path, ["file"])]

    def resize(self, path, size):
        self.amounts[self.things[self.find(path, ["file"])][1]] = size

    def set_quota(self, path, limit):
        self.amounts[self.things[self.find(path, ["dir"])][1]] = limit

    def remove(self, old):
        top = self.entry(old, True)
        for rest in self.within(top):
            del self.things[top + rest]

    def move(self, old, target):
        top, to = self.entry(old, True), self.entry(target, True, False)
        if top == to:
            return
        if to[: len(top)] == top or (
            to in self.things and "dir" in (self.things[top][0], self.things[to][0])
        ):
            raise Nowhere
        self.things.update({to + rest: self.things.pop(top + rest) for rest in self.within(top)})

    def copy(self, path, new):
        inside, to = self.within(self.find(path)), self.entry(new, False)
        copies = {
            (kind, n): self.fresh(kind, self.amounts[n] if kind == "file" else None)
            for kind, n in inside.values()
            if kind in KINDS
        }
        self.things.update({to + rest: copies.get(thing, thing) for rest, thing in inside.items()})

    def names(self, path):
        return sorted(rest[0] for rest in self.within(self.find(path, ["dir"])) if len(rest) == 1)

    def usage(self, path):
        return self.total(self.find(path, ["dir"]))

    def exclusive(self, path):
        top = self.find(path, ["dir"])
        outside = {thing for at, thing in self.things.items() if at[: len(top)] != top}
        return sum(self.amounts[n] for kind, n in set(self.within(top).values()) - outside if kind == "file")

    def room(self, path):
        file = self.things[self.find(path, ["file"])]
        rooms = [
            max(self.amounts[n] - self.total(at), 0)
            for at, (kind, n) in self.things.items()
            if kind == "dir" and self.amounts[n] is not None and file in self.within(at).values()
        ]
        return min(rooms, default=None)
