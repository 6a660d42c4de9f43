"""The keys of a scenario file, and the ways in which people spell their values."""

import posixpath
import re
from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, BeforeValidator, Field

from evaluation.suite.files import is_junk, is_storable
from evaluation.suite.scenario import Scoring

_LONGEST_NAME = 200


def _filled(text: str) -> str:
    if not text.strip():
        raise ValueError("is empty")
    return text


def _name(text: str) -> str:
    name = " ".join(_filled(text).split())
    if len(name) > _LONGEST_NAME or not name.isprintable():
        raise ValueError(f"must be at most {_LONGEST_NAME} printable characters")
    return name


def _prompt(text: str) -> str:
    if "\0" in text:
        raise ValueError("holds a NUL character, which no program can be given")
    return _filled(text).strip()


def _path(text: str) -> str:
    path = posixpath.normpath(_filled(text).strip().replace("\\", "/"))
    parts = path.split("/")
    if parts[0] in ("", "..", "~") or re.match("[A-Za-z]:", path):
        raise ValueError(f"{text!r} leaves the scenario's folder; give a path inside it, such as src/app.py")
    if ".git" in (part.casefold() for part in parts):
        raise ValueError(f"{text!r} is inside .git, which is written for the scenario")
    if path == "." or text.endswith(("/", "\\")) or not is_storable(path) or not path.isprintable():
        raise ValueError(f"{text[:80]!r} is not the name of a file")
    return path


def _kept(path: str) -> str:
    if junk := next(filter(is_junk, path.split("/")), None):
        raise ValueError(f"cannot be checked, because no snapshot keeps {junk}")
    return path


def _word(value: Any) -> Any:
    return re.sub(r"[\s-]+", "_", value.strip().lower()) if isinstance(value, str) else value


def _one_or_many(value: Any) -> Any:
    return [value] if isinstance(value, str) else value


def _change(value: Any) -> Any:
    return {"path": value} if isinstance(value, str) else value


def _share(value: Any) -> float:
    try:
        share = float(value[:-1]) / 100 if str(value).endswith("%") else float(value)
    except (TypeError, ValueError):
        share = -1
    if not 0 <= share <= 1:
        raise ValueError(f"must lie between 0 and 1, such as 0.8 or 80%, not {str(value)[:60]!r}")
    return share


Name = Annotated[str, AfterValidator(_name)]
Prompt = Annotated[str, AfterValidator(_prompt)]
InsidePath = Annotated[str, AfterValidator(_path)]
Texts = Annotated[tuple[Annotated[str, AfterValidator(_filled)], ...], BeforeValidator(_one_or_many)]
TypedScoring = Annotated[Scoring, BeforeValidator(_word)]
Weight = Annotated[float, Field(ge=0, le=1e6, allow_inf_nan=False)]


class Defaults(BaseModel):
    default_scoring: TypedScoring = "scale_1_5"
    default_weight: Weight = 1


class CriterionEntry(BaseModel):
    criterion: Name
    description: str = ""
    weight: Weight | None = None
    scoring: TypedScoring | None = None


class TurnEntry(BaseModel):
    prompt: Prompt
    rubric: tuple[CriterionEntry, ...] = ()


class FileEntry(BaseModel):
    path: InsidePath
    content: str = ""


class SetupEntry(BaseModel):
    files: tuple[FileEntry, ...] = ()


class ChangeEntry(BaseModel):
    path: Annotated[InsidePath, AfterValidator(_kept)]
    contains: Annotated[Texts, BeforeValidator(lambda value: value or ())] = ()


class ExpectedEntry(BaseModel):
    contains: Texts = ()
    files_changed: tuple[Annotated[ChangeEntry, BeforeValidator(_change)], ...] = ()


class CacheEntry(BaseModel):
    min_cache_hit_rate_after_turn1: Annotated[float, BeforeValidator(_share)] | None = None
    no_cache_recreate_after_turn1: bool = False


class ScenarioEntry(BaseModel):
    name: Name
    category: Name | None = None
    difficulty: Annotated[str, BeforeValidator(_word)] = ""
    description: str = ""
    setup: SetupEntry = SetupEntry()
    prompt: str = ""
    rubric: tuple[CriterionEntry, ...] = ()
    multi_turn: bool = False
    turns: tuple[TurnEntry, ...] = ()
    expected: ExpectedEntry = ExpectedEntry()
    cache_expect: CacheEntry = CacheEntry()


class SeveralScenarios(BaseModel):
    category: Name | None = None
    description: str = ""
    scenarios: tuple[Any, ...] = ()  # each is read by itself, so that its errors can name it
