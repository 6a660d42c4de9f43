"""The table. Other programs depend on it as it is; only its indexes are ours."""

COLUMNS = ("id", "artist", "year", "loudness", "label_code")

TABLE = """
CREATE TABLE tracks (
    id INTEGER PRIMARY KEY,
    artist TEXT COLLATE NOCASE,
    year INTEGER,  -- old imports have text such as 'c. 1930'
    loudness REAL,  -- in decibels, and minus infinity for silence
    label_code  -- as the label sent it: a number, text or bytes
)
"""


def create_tables(db):
    db.execute(TABLE)
