"""Advice on how a contract is written."""

from .inclusion import is_within


def redundant(contract, name):
    _, *alternatives = contract.definitions[name]
    return [
        place
        for place, alternative in enumerate(alternatives)
        if is_within(
            contract, alternative, contract, ("any_of", *alternatives[:place], *alternatives[place + 1 :])
        )
    ]
