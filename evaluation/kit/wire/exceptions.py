"""Exceptions on the wire: described on one side, and mirrored on the other."""

import contextlib
import sys
import traceback
from typing import Any

# pytest reads a meaning other than "this test failed" into the exceptions of these packages.
_STEERING = frozenset({"_pytest", "pytest", "pluggy", "unittest", "doctest", "bdb", "evaluation"})
_NOT_SENT = frozenset({*dir(BaseException), "obj"})  # an AttributeError's obj may be huge
_TEXT, _LOCATION = "_mirrored_text", "_mirrored_location"


def class_fields(kind: type[BaseException]) -> list[object]:
    bases = [base for base in kind.__bases__ if issubclass(base, BaseException)]
    return [str(kind.__module__), kind.__name__, bases]


def mirror_class(module: str, name: str, bases: list[type]) -> type[Exception]:
    """The class itself where this process has it and it is safe to raise; else one with the same bases."""
    own = vars(sys.modules[module]).get(name) if module in sys.modules else None
    if isinstance(own, type) and issubclass(own, Exception) and _only_fails(own):
        return own
    return _subclass(module, name, [base for base in bases if issubclass(base, Exception)] or [Exception])


def error_fields(error: BaseException) -> list[object]:
    attributes = {}
    for name in dir(error):
        if not name.startswith("_") and name not in _NOT_SENT:
            with contextlib.suppress(Exception):
                if (value := getattr(error, name)) is not None or name in vars(error):
                    attributes[name] = value
    attributes = {name: value for name, value in attributes.items() if not callable(value)}
    frames = [(frame.f_code.co_filename, line) for frame, line in traceback.walk_tb(error.__traceback__)]
    location = "{}:{}".format(*frames[-1]) if frames else ""
    return [type(error), list(error.args), str(error), attributes, error.__cause__, location]


def mirror_error(
    kind: type[Exception], args: list[Any], text: str, attributes: dict[str, Any], cause: Any, location: str
) -> Exception:
    if not issubclass(kind, Exception) or not isinstance(args, list):
        raise TypeError("not an exception")
    if kind.__module__ != "builtins" and kind.__str__ is not _mirrored_text:
        kind = _subclass(kind.__module__, kind.__name__, [kind])
    error = kind.__new__(kind)
    error.args = tuple(args)
    error.__cause__ = cause
    for name, value in attributes.items():
        if not name.startswith("_") and name not in _NOT_SENT:
            with contextlib.suppress(Exception):
                setattr(error, name, value)
    vars(error).update({_TEXT: str(text), _LOCATION: str(location)})
    return error


def location_of(error: BaseException) -> str:
    """Where on the other side a mirrored exception was raised."""
    return vars(error).get(_LOCATION, "")


def _only_fails(kind: type) -> bool:
    steers = any(base.__module__.partition(".")[0] in _STEERING for base in kind.__mro__)
    return not steers and not issubclass(kind, BaseExceptionGroup)


def _subclass(module: str, name: str, bases: list[Any]) -> type[Exception]:
    # Two steering classes both become Exception, which may be named once.
    return type(name, tuple(dict.fromkeys(bases)), {"__module__": module, "__str__": _mirrored_text})


def _mirrored_text(error: Exception) -> str:
    return vars(error).get(_TEXT, BaseException.__str__(error))
