"""The pages about the people behind the microphone."""

from schedule import Show


def roll_call(shows: list[Show]) -> list[str]:
    return sorted({show.presenter for show in shows})


def presenter_pages(shows: list[Show]) -> dict[str, list[str]]:
    pages = {}
    for show in sorted(shows, key=lambda show: show.title.casefold()):
        name = "-".join(show.presenter.lower().split())
        pages.setdefault(f"/presenters/{name}/", []).append(show.title)
    return pages
