"""The pages that list shows by time and by genre."""

from schedule import Show, running_order
from text import on_the_hour, url_word


def today(shows: list[Show]) -> list[str]:
    return [f"{on_the_hour(show.hour)} {show.title}" for show in running_order(shows)]


def genre_pages(shows: list[Show]) -> dict[str, list[str]]:
    pages = {}
    for show in running_order(shows):
        pages.setdefault(f"/genres/{url_word(show.genre)}/", []).append(show.title)
    return pages
