import sqlite3

import pytest
from trackshelf import CursorError, Shelf, create_tables


@pytest.fixture
def shelf():
    db = sqlite3.connect(":memory:")
    create_tables(db)
    db.executemany("INSERT INTO tracks (id, artist) VALUES (?, ?)", [(1, "c"), (2, "B"), (3, "a")])
    return Shelf(db)


def test_export(shelf):
    shelf.prepare(["artist"])
    assert [row["id"] for row in shelf.export(["artist"], batch=2)] == [3, 2, 1]


def test_there_and_back(shelf):
    first = shelf.page(["-artist"], 2)
    second = shelf.page(["-artist"], 2, after=first["next"])
    assert shelf.page(["-artist"], 2, before=second["previous"]) == first


def test_a_cursor_belongs_to_its_order(shelf):
    with pytest.raises(CursorError):
        shelf.page(["year"], 1, after=shelf.page(["artist"], 1)["next"])
