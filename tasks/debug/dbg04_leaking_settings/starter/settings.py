"""Settings, built from profiles that extend one another."""

from collections.abc import Iterable
from typing import Any

Layer = dict[str, Any]


def overlay(base: Layer, layer: Layer) -> Layer:
    """`base` with `layer` laid over it."""
    result = base
    for key, value in layer.items():
        if value is None:
            result.pop(key, None)
        elif key.endswith("+"):
            if not isinstance(result.get(key[:-1]), list):
                result[key[:-1]] = []
            result[key[:-1]] += value
        elif isinstance(value, dict) and isinstance(result.get(key), dict):
            overlay(result[key], value)
        else:
            result[key] = value
    return result


class Settings:
    def __init__(self) -> None:
        self._profiles: dict[str, tuple[Layer, tuple[str, ...]]] = {}

    def add(self, name: str, layer: Layer, extends: Iterable[str] = ()) -> None:
        profile = layer, tuple(extends)
        if name in self._profiles:
            raise ValueError(f"there is already a profile {name!r}")
        if unknown := set(profile[1]) - self._profiles.keys():
            raise ValueError(f"{name!r} extends unknown profiles: {sorted(unknown)}")
        self._profiles[name] = profile

    def resolve(self, name: str) -> Layer:
        result: Layer = {}
        for layer in self._layers(name, {}).values():
            result = overlay(result, layer)
        return result

    def _layers(self, name: str, found: dict[str, Layer]) -> dict[str, Layer]:
        if name not in found:
            layer, parents = self._profiles[name]
            for parent in parents:
                self._layers(parent, found)
            found[name] = layer
        return found
