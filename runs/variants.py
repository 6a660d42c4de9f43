"""Ready variants of a configuration, which differ from it only in their instructions."""

from typing import Literal, NamedTuple

from runs.models import Configuration, Origin
from runs.models.configurations import NAME_LENGTH

VariantName = Literal["none", "minimal"]


class Variant(NamedTuple):
    label: str
    instructions: str


VARIANTS: dict[VariantName, Variant] = {
    "none": Variant("no instructions", ""),
    "minimal": Variant("keep it minimal", "Keep it minimal: write the least code that does the whole job."),
}


def variant_of(base: Configuration, name: VariantName) -> Configuration:
    """Unsaved where it is new. It is `base` itself where that has these instructions already."""
    variant = VARIANTS[name]
    if base.agent.instructions.strip() == variant.instructions:
        return base
    suffix = f" ({variant.label})"
    found = Configuration(
        origin=Origin.LAUNCHED,
        name=base.name[: NAME_LENGTH - len(suffix)] + suffix,
        model=base.model,
        harness=base.harness,
        definition={**base.definition, "instructions": variant.instructions},
    )
    if newest := found.versions().first():
        if newest.agent == found.agent:
            return newest
        found.version = newest.version + 1
    return found
