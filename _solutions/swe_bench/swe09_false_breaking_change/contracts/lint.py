"""Advice on how a contract is written."""

from .inclusion import is_within
from .model import Contract


def redundant(contract, name):
    _, *alternatives = contract.definitions[name]

    def without(place):
        return Contract(
            {**contract.definitions, name: ("any_of", *alternatives[:place], *alternatives[place + 1 :])}
        )

    return [place for place in range(len(alternatives)) if is_within(contract, name, without(place), name)]
