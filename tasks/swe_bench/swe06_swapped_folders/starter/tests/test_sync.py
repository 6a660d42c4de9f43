import pytest
from foldersync import Client, Drive, Refused


def test_a_folder_moves_into_a_new_one_and_back():
    drive = Drive({1: (0, "notes")})
    client = Client(drive)
    assert client.sync({1: (2, "notes"), 2: (0, "2026")}) == 2
    assert drive.paths() == {1: "/2026/notes", 2: "/2026"}
    assert (client.undo(), drive.paths()) == (2, {1: "/notes"})


def test_subfolders_are_deleted_first():
    assert Client(Drive({1: (0, "a"), 2: (1, "b")})).plan({}) == [("delete", 2), ("delete", 1)]


def test_the_drive_refuses_a_loop():
    with pytest.raises(Refused):
        Drive({1: (0, "a"), 2: (1, "b")}).take(("move", 1, 2, "a"))
