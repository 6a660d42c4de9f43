"""The judges of judges.yaml, as runs name them."""

from evaluation.errors import InputError
from evaluation.judging.judges import Judge, load_judges
from runs.models.configurations import NAME_LENGTH
from runs.tracks.seam import Track

NO_JUDGE = "none"  # no identity is this, since each ends in its model's name
GONE = "judges.yaml no longer names {}. Judge again with one that it does."


def identity_of(judge: Judge) -> str:
    return judge.identity[:NAME_LENGTH]


def identities() -> dict[str, str]:
    return {judge.name: identity_of(judge) for judge in load_judges()}


def judge_with(identity: str) -> Judge | None:
    return next((judge for judge in load_judges() if identity_of(judge) == identity), None)


def judge_named(track: Track, name: str) -> str:
    judges = track.judges()
    if name == NO_JUDGE and name not in judges:
        return ""
    if name and name not in judges:
        raise InputError(f"The {track.name} track has no judge {name!r}.")
    return judges[name] if name else next(iter(judges.values()), "")
