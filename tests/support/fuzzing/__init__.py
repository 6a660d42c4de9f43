"""Fuzzing of MiHaCo's own parsers. A target damages valid synthetic input, and checks what becomes of it.

A case raises only if it has found a fault, and is the same on every machine.
"""

from random import Random

from tests.support.fuzzing import agent_specs, transcripts, wire, zip_intake

TARGETS = {
    "zip": zip_intake.case,
    "wire": wire.case,
    "agent-list": agent_specs.list_case,
    "agent-yaml": agent_specs.yaml_case,
    "transcript": transcripts.case,
}


def run_case(target, number):
    """Whether the parser took the input. A fuzzer whose input is always refused tries little."""
    return TARGETS[target](Random(f"{target} {number}"))
