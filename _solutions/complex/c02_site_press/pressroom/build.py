"""One build: answers questions, and brings pages up to date on demand."""

import posixpath
from collections.abc import Callable, Mapping
from itertools import pairwise
from typing import Any

from markupsafe import Markup

from pressroom.records import Question, Record
from pressroom.rendering import render
from pressroom.sources import Page, Sources

NO_FALLBACK: Any = object()

Helpers = Mapping[str, Callable[..., Any]]


class NoAnswer(Exception):
    """A link or an embed that cannot be honoured."""


class Circular(NoAnswer):
    """An embed that leads back to its page, which no fallback mends."""


class Build:
    def __init__(self, sources: Sources, records: dict[str, Record], helpers: Helpers) -> None:
        self.sources = sources
        self.pages = sources.pages()
        self.records = {name: record for name, record in records.items() if name in self.pages}
        self.rendered: list[str] = []
        self._helpers = helpers
        self.needed: set[str] = set()
        self._under_way: list[str] = []
        self._circular: set[tuple[str, str]] = set()

    def run(self) -> dict[str, str]:
        """Update every needed page, and return the files to publish."""
        files: dict[str, str] = {}
        for page in self.pages.values():
            if not page.is_draft:
                output = self._update(page).output
                if output is not None:
                    files.setdefault(page.address, output)
        return files

    def answer(self, asker: Page, kind: str, arguments: list[Any]) -> Any:
        match kind:
            case "body":
                return asker.body
            case "template":
                return self.sources.template(*arguments)
            case "meta":
                return self._meta(*arguments)
            case "listing":
                return self._listing(*arguments)
            case "link":
                return self._link(asker, *arguments)
            case _:
                return self._embed(asker, *arguments)

    def _meta(self, name: str, field: str) -> str | None:
        return self.pages[name].header.get(field) if name in self.pages else None

    def _listing(self, field: str, value: str) -> list[str]:
        return [
            page.name
            for page in self.pages.values()
            if not page.is_draft and field in page.header and page.header[field] == value
        ]

    def _link(self, asker: Page, name: str) -> str:
        if name not in self.pages or self.pages[name].is_draft:
            raise NoAnswer(f"{name} is not published")
        return posixpath.relpath(f"/{self.pages[name].address}", posixpath.dirname(f"/{asker.address}"))

    def _embed(self, asker: Page, name: str) -> Markup:
        if name not in self.pages:
            raise NoAnswer(f"there is no page {name}")
        if name in self._under_way:
            self._circular.update(pairwise([*self._under_way[self._under_way.index(name) :], name]))
        record = self._update(self.pages[name])
        if (asker.name, name) in self._circular:
            raise Circular(f"{name} leads back to {asker.name}")
        if record.failed:
            raise NoAnswer(f"{name} fails")
        return Markup(record.output)

    def _update(self, page: Page) -> Record:
        record = self.records.setdefault(page.name, Record())
        if page.name not in self.needed:
            self.needed.add(page.name)
            self._under_way.append(page.name)
            # In order, and no further than the first change: later questions may no longer be asked.
            if not record.questions or not all(self._holds(page, question) for question in record.questions):
                self._render(page, record)
            self._under_way.pop()
        return record

    def _holds(self, page: Page, question: Question) -> bool:
        if question.kind == "data":
            (key,) = question.arguments
            data = self.sources.data
            return question.answer == (repr(data[key]) if key in data else question.fallback)
        try:
            return question.answer == repr(self.answer(page, question.kind, question.arguments))
        except Circular:
            return question.answer is None
        except NoAnswer:
            return question.answer == question.fallback

    def _render(self, page: Page, record: Record) -> None:
        self.rendered.append(page.name)
        interview = Interview(self, page)
        try:
            record.output = render(
                interview.body(), interview.template, {**self._helpers, **interview.names()}
            )
        except Exception:
            record.failed = True
        else:
            record.failed = False
        record.questions = interview.questions


class Interview:
    """The functions that one rendering sees. They note each question with its answer."""

    def __init__(self, build: Build, page: Page) -> None:
        self.questions: list[Question] = []
        self._build = build
        self._page = page

    def names(self) -> dict[str, Any]:
        functions = (self.data, self.meta, self.listing, self.link, self.embed)
        return {"this": self._page.name} | {function.__name__: function for function in functions}

    def body(self) -> str:
        return self._ask("body")

    def template(self, name: str) -> str | None:
        return self._ask("template", name)

    def data(self, key: str, default: Any = None) -> Any:
        value = self._build.sources.value(key, default)
        self.questions.append(Question("data", [key], repr(value), repr(default)))
        return value

    def meta(self, page: str, field: str) -> str | None:
        return self._ask("meta", page, field)

    def listing(self, field: str, value: str) -> list[str]:
        return self._ask("listing", field, value)

    def link(self, page: str) -> str:
        return self._ask("link", page)

    def embed(self, page: str, fallback: Any = NO_FALLBACK) -> Any:
        return self._ask("embed", page, fallback=fallback)

    def _ask(self, kind: str, *arguments: Any, fallback: Any = NO_FALLBACK) -> Any:
        spare = None if fallback is NO_FALLBACK else repr(fallback)
        try:
            answer = self._build.answer(self._page, kind, list(arguments))
        except NoAnswer as error:
            if spare is None or isinstance(error, Circular):
                self.questions.append(Question(kind, list(arguments), None, spare))
                raise
            answer = fallback
        self.questions.append(Question(kind, list(arguments), repr(answer), spare))
        return answer
