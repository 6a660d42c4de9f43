"""What the author has written: pages, templates and data."""

from copy import deepcopy
from dataclasses import dataclass, field
from typing import Any

AREAS = ("pages", "layouts", "theme")


class SourceError(ValueError):
    """A path or a header that cannot be used."""


def split_path(path: str) -> tuple[str, str]:
    area, _, name = path.partition("/")
    if area not in AREAS or {"", ".", ".."} & set(name.split("/")):
        raise SourceError(f"not a source path: {path!r}")
    return area, name


@dataclass(frozen=True)
class Page:
    name: str
    header: dict[str, str]
    body: str

    @classmethod
    def parse(cls, name: str, text: str) -> "Page":
        lines = text.split("\n")
        if "---" not in lines:
            return cls(name, {}, text)
        rule = lines.index("---")
        header = {}
        for line in filter(str.strip, lines[:rule]):
            key, colon, value = line.partition(":")
            if not colon:
                raise SourceError(f"{name}: no colon in {line!r}")
            header[key.strip()] = value.strip()
        return cls(name, header, "\n".join(lines[rule + 1 :]))

    @property
    def address(self) -> str:
        return self.header.get("address", self.name)

    @property
    def is_draft(self) -> bool:
        return self.header.get("draft") == "yes"

    def filled_with(self, item: str) -> "Page":
        header = {key: value.replace("*", item) for key, value in self.header.items()}
        return Page(self.name.replace("*", item), header, self.body)


@dataclass
class Sources:
    texts: dict[str, str] = field(default_factory=dict)
    data: dict[str, Any] = field(default_factory=dict)

    def write(self, path: str, text: str) -> None:
        area, name = split_path(path)
        if area == "pages":
            Page.parse(name, text)
        self.texts[path] = text

    def delete(self, path: str) -> None:
        if path not in self.texts:
            raise SourceError(f"there is no {path!r}")
        del self.texts[path]

    def value(self, key: str, default: Any) -> Any:
        return deepcopy(self.data.get(key, default))

    def template(self, name: str) -> str | None:
        if name.startswith("!"):
            return self.texts.get(f"theme/{name[1:]}")
        return self.texts.get(f"layouts/{name}", self.texts.get(f"theme/{name}"))

    def names_served_by(self, path: str) -> list[str]:
        """The template names that would come from this path once it was written."""
        area, name = split_path(path)
        if area == "pages":
            raise SourceError(f"not a template's path: {path!r}")
        if area == "layouts":
            return [name]
        return [f"!{name}"] if f"layouts/{name}" in self.texts else [f"!{name}", name]

    def pages(self) -> dict[str, Page]:
        """Every page by name, in sorted order, with starred sources expanded."""
        written = [
            Page.parse(path.removeprefix("pages/"), text)
            for path, text in sorted(self.texts.items())
            if path.startswith("pages/")
        ]
        pages = {page.name: page for page in written if "*" not in page.name}
        for pattern in written:
            if "*" in pattern.name:
                for page in map(pattern.filled_with, self._items(pattern)):
                    pages.setdefault(page.name, page)
        return dict(sorted(pages.items()))

    def _items(self, pattern: Page) -> list[str]:
        items = self.data.get(pattern.header.get("each"))
        return [item for item in items if isinstance(item, str)] if isinstance(items, list) else []
