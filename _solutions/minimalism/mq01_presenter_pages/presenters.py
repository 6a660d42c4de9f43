"""The pages about the people behind the microphone."""

from schedule import Show
from text import url_word


def roll_call(shows: list[Show]) -> list[str]:
    return sorted({show.presenter for show in shows})


def presenter_pages(shows: list[Show]) -> dict[str, list[str]]:
    pages = {}
    for show in sorted(shows, key=lambda show: show.title.casefold()):
        pages.setdefault(f"/presenters/{url_word(show.presenter)}/", []).append(show.title)
    return pages
