import codecs

import pytest

from evaluation.suite.files import as_unix_text, digest, is_junk, is_storable, overlay, walk, write_files


def test_walk_skips_junk_and_lists_links_without_following_them(tmp_path):
    write_files(dict.fromkeys(["a.py", "p/b.py", "p/__pycache__/b.pyc", ".git/HEAD"], b""), tmp_path)
    (tmp_path / "link").symlink_to("p")
    assert sorted(name for name, _ in walk(tmp_path)) == ["a.py", "link", "p/b.py"]


def test_junk_is_known_in_any_case_and_dotfiles_are_work():
    assert all(map(is_junk, ["__MACOSX", "._a", "A.PYC", "a.py:Zone.Identifier"]))
    assert not any(map(is_junk, [".gitignore", "_a.py", "venv.py", "env"]))


def test_the_longest_storable_path_can_be_written(tmp_path):
    path = "/".join(["n" * 255] * 4)
    assert is_storable(path)
    write_files({path: b"x"}, tmp_path)
    assert not any(map(is_storable, [f"{path}/a", "\u00e9" * 128, "a\0", "\udcff"]))


def test_the_upper_layer_wins_even_between_a_file_and_a_folder():
    lower = {"a": b"1", "b/c": b"1", "d": b"1", "e": b"1"}
    upper = {"a/x": b"2", "b": b"2", "d": b"2"}
    assert overlay(lower, upper) == {**upper, "e": b"1"}


def test_a_digest_follows_names_and_content_but_not_order():
    assert digest({"a": b"1", "b": b"2"}) == digest({"b": b"2", "a": b"1"})
    others = [{"a": b"1"}, {"a": b"2"}, {"b": b"1"}, {"a1": b""}, {"a": b"1", "b": b""}]
    assert len(set(map(digest, others))) == len(others)


def test_text_loses_its_bom_and_crlf():
    assert as_unix_text(codecs.BOM_UTF8 + b"a\r\nb\r\n") == b"a\nb\n"


@pytest.mark.parametrize("content", [b"\0\r\n", b"\x80\x04K\r\n."])
def test_binary_content_is_unchanged(content):
    assert as_unix_text(content) == content
