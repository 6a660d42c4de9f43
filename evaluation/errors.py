"""Failures that are shown to people. Each message names the cause and, where it can, the remedy."""


class InputError(Exception):
    """The caller's input cannot be used: a flag, a suite, a zip. Commands exit 2; the API answers 4xx."""


class EngineError(Exception):
    """The machinery failed, through no fault of the solution or agent. Never scored as 0."""


class Stopped(Exception):
    """The caller asked for the work to end before it was done."""
