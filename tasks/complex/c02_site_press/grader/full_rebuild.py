"""Renders everything from scratch at each build. A page was stale if its transcript has changed."""

import posixpath

from jinja2 import Environment, FunctionLoader, StrictUndefined
from markupsafe import Markup

FAILS = object()


class Loop(Exception):
    """Unwinds through every page of a circle, up to the one that it names."""


class FullRebuild:
    def __init__(self):
        self.pages, self.templates, self.data = {}, {}, {}
        self.transcripts, self.good, self.files = {}, {}, {}

    def address(self, name):
        return self.pages[name][0].get("address", name)

    def public(self):
        return sorted(name for name, (header, _) in self.pages.items() if "draft" not in header)

    def render(self, name, results, stack=()):
        if name in results:
            return results[name][0]
        said = [self.pages[name][1]]
        stack = (*stack, name)

        def noted(function):
            def asked(*arguments):
                said.append(FAILS)
                said[-1] = repr(answer := function(*arguments))
                return answer

            return asked

        def embed(page, *fallback):
            if page in stack:
                raise Loop(page)
            text = self.render(page, results, stack) if page in self.pages else None
            return fallback[0] if text is None else Markup(text)

        def load(template):
            paths = (
                [f"theme/{template[1:]}"]
                if template[0] == "!"
                else [f"layouts/{template}", f"theme/{template}"]
            )
            return next((self.templates[path] for path in paths if path in self.templates), None)

        def link(page):
            self.public().index(page)
            return posixpath.relpath(self.address(page), posixpath.dirname(self.address(name)) or ".")

        environment = Environment(
            autoescape=True, undefined=StrictUndefined, loader=FunctionLoader(noted(load))
        )
        environment.globals.update(
            this=name,
            tick=lambda _: "",
            data=noted(self.data.get),
            meta=noted(lambda page, field: self.pages.get(page, [{}])[0].get(field)),
            listing=noted(
                lambda field, value: [p for p in self.public() if self.pages[p][0].get(field) == value]
            ),
            link=noted(link),
            embed=noted(embed),
        )
        results[name] = (None, said)
        try:
            results[name] = (environment.from_string(said[0]).render(), said)
        except (IndexError, ValueError, OSError):
            return None
        except Loop as loop:
            if loop.args != (name,):
                raise
        return results[name][0]

    def build(self):
        results, before = {}, self.files
        for name in self.public():
            self.render(name, results)
        stale = [name for name, (_, said) in results.items() if said != self.transcripts.get(name)]
        self.transcripts |= {name: said for name, (_, said) in results.items()}
        self.good |= {name: text for name, (text, said) in results.items() if text is not None}
        for kept in (self.transcripts, self.good):
            for name in kept.keys() - self.pages.keys():
                del kept[name]
        self.files = {
            self.address(name): self.good[name] for name in self.public()[::-1] if name in self.good
        }
        return {
            "rendered": sorted(stale),
            "failed": sorted(name for name, (text, _) in results.items() if text is None),
            "written": sorted(address for address, _ in self.files.items() - before.items()),
            "removed": sorted(before.keys() - self.files.keys()),
        }
