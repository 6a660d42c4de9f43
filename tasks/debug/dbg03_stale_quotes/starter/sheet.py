"""Named cells, with formulas that are computed on demand and remembered."""

from collections.abc import Callable
from typing import Any

Formula = Callable[[Callable[[str], Any]], Any]


class Sheet:
    def __init__(self) -> None:
        self._formulas: dict[str, Formula] = {}
        self._results: dict[str, Any] = {}
        self._sources: dict[str, set[str]] = {}  # what each formula read in its last run
        self._running: list[str] = []

    def set(self, name: str, value: Any) -> None:
        self.define(name, lambda get: value)

    def define(self, name: str, formula: Formula) -> None:
        self._formulas[name] = formula
        self._forget(name)

    def remove(self, name: str) -> None:
        del self._formulas[name]
        self._forget(name)

    def get(self, name: str) -> Any:
        if name not in self._results:
            self._results[name] = self._compute(name)
            for reader in self._running[-1:]:
                self._sources[reader].add(name)
        return self._results[name]

    def _compute(self, name: str) -> Any:
        formula = self._formulas[name]
        self._sources[name] = set()
        self._running.append(name)
        try:
            return formula(self.get)
        finally:
            self._running.pop()

    def _forget(self, changed: str) -> None:
        pending = [changed]
        while pending:
            name = pending.pop()
            if name in self._results:
                del self._results[name]
                self._sources.pop(name, None)
                pending += [reader for reader, sources in self._sources.items() if name in sources]
