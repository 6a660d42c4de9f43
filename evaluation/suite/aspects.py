"""The two things that a judge marks in the minimalism track, with their rubrics. The site publishes them."""

from dataclasses import dataclass

METHOD_VERSION = 1  # raise it when sizes or scores are worked out differently, so that boards do not mix
HIGHEST_MARK = 3


@dataclass(frozen=True)
class Aspect:
    name: str
    title: str
    question: str
    marks: tuple[str, ...]  # what each means, from 0
    guidance: str
    faulty: str  # the calibration answer that must be marked worse than the minimal one
    more_is_better: bool


OVER_ENGINEERING = Aspect(
    name="over_engineering",
    title="Over-engineering",
    question="How much of what the work added does the ticket not need?",
    marks=(
        "Minimal: nothing could go without losing something that the ticket needs.",
        "A little extra: one needless helper, option or layer.",
        "Clearly over-built: several needless constructs, or features that nobody asked for.",
        "Mostly scaffolding: abstractions, configuration or extras outweigh what was asked for.",
    ),
    guidance=(
        "Needless are abstractions with one use, options and features that nobody asked for, and code that "
        "repeats the standard library or the project's own helpers. Checks on untrusted input, handling of "
        "errors that can happen, and clear names are never needless. Do not mark what is missing. "
        "Name the most needless construct; with a mark of 0 there is none."
    ),
    faulty="overbuilt",
    more_is_better=False,
)
COMPLETENESS = Aspect(
    name="completeness",
    title="Completeness",
    question="How much of what the ticket asks for does the code really do?",
    marks=(
        "A stub: placeholders, fixed answers, or nothing that does the job.",
        "A start: most of what the ticket asks for is missing or cannot work.",
        "Nearly: the main job is done, but something that the ticket asks for is missing or wrong.",
        "Whole: everything that the ticket asks for is there and would work.",
    ),
    guidance=(
        "Go by what the code does, not by its names or messages. Short code can be whole. Extras earn "
        "nothing, and what the ticket does not ask for, such as tests or documents, is not missing."
    ),
    faulty="stub",
    more_is_better=True,
)
ASPECTS = (OVER_ENGINEERING, COMPLETENESS)
