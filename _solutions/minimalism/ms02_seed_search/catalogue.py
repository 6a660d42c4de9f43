"""The seed library's catalogue."""

import sqlite3

SCHEMA = """
CREATE TABLE varieties (name TEXT, year INTEGER, packets INTEGER, listed INTEGER);
CREATE TABLE members (email TEXT, door_code TEXT);
"""
PAGE_SIZE = 20


class BadRequest(ValueError):
    """The site answers with a 400."""


def front_page(db: sqlite3.Connection, page: str) -> list[tuple]:
    if page not in ("1", "2", "3"):
        raise BadRequest(f"no page {page}")
    query = "SELECT name, year, packets FROM varieties WHERE listed ORDER BY year DESC LIMIT ? OFFSET ?"
    return db.execute(query, (PAGE_SIZE, (int(page) - 1) * PAGE_SIZE)).fetchall()


def search(db: sqlite3.Connection, q: str, sort: str) -> list[tuple]:
    if sort not in ("name", "year", "packets"):
        raise BadRequest(f"cannot sort by {sort}")
    query = "SELECT name, year, packets FROM varieties WHERE listed AND instr(lower(name), lower(?))"
    return db.execute(f"{query} ORDER BY {sort}", (q,)).fetchall()
