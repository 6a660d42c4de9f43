"""The pages about the people behind the microphone."""

from schedule import Show


def roll_call(shows: list[Show]) -> list[str]:
    return sorted({show.presenter for show in shows})


def presenter_pages(shows: list[Show]) -> dict[str, list[str]]:
    raise NotImplementedError
