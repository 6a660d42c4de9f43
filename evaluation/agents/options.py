"""Parting the options that MiHaCo reads from those that go to the CLI."""

from collections.abc import Iterable
from dataclasses import dataclass

from evaluation.agents.protocol import Option
from evaluation.errors import InputError


@dataclass(frozen=True)
class Options:
    own: tuple[tuple[Option, str], ...]
    rest: tuple[str, ...]

    def values(self, option: Option) -> tuple[str, ...]:
        return tuple(value for found, value in self.own if found == option)

    def value(self, option: Option, default: str = "") -> str:
        return (default, *self.values(option))[-1]

    def passes(self, *flags: str) -> bool:
        """Whether the CLI is given one of `flags`, so that the adapter's default must give way."""
        return any(word.partition("=")[0] in flags for word in self.rest)


def split_options(words: Iterable[str], known: Iterable[Option]) -> Options:
    by_flag = {option.flag: option for option in known}
    own, rest = [], []
    remaining = iter(words)
    for word in remaining:
        flag, equals, value = word.partition("=")
        if flag not in by_flag:
            rest.append(word)
            continue
        value = value if equals else next(remaining, "")
        if not value or value.startswith("--"):
            raise InputError(f"The option {flag} needs a value: {flag} {by_flag[flag].value}")
        own.append((by_flag[flag], value))
    return Options(tuple(own), tuple(rest))
