"""What only a zip can get wrong."""

import contextlib
import gzip
import io
import shutil
import struct
import subprocess
import sys
import tarfile
import tracemalloc
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from evaluation.errors import InputError
from evaluation.limits import MB, Limits
from evaluation.suite.files import prefixed, write_files
from evaluation.suite.intake import read_zip
from tests.support.zips import WORK, link, reasons, workspace, write_suite, zipped

SOLUTION = "easy/e01_double/solution.py"
ONE = {SOLUTION: b"x = 1\n"}
ONE_READ = {"e01_double": {"solution.py": b"x = 1\n"}}
# Offsets in an entry of the central directory.
FLAGS, METHOD, CRC, PACKED_SIZE, SIZE = 8, 10, 16, 20, 24


@pytest.fixture(scope="module")
def tasks(tmp_path_factory):
    return write_suite(tmp_path_factory.mktemp("suite"))


def with_last_entry(files, offset, value):
    data = bytearray(zipped(files).getvalue())
    struct.pack_into("<H" if offset < CRC else "<I", data, data.rindex(b"PK\1\2") + offset, value)
    return io.BytesIO(data)


def peak_while_refusing(file, tasks, cause, limits):
    tracemalloc.start()
    try:
        with pytest.raises(InputError, match=cause):
            read_zip(file, tasks, limits=limits)
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


def a_tar():
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w") as archive:
        archive.addfile(tarfile.TarInfo("a"))
    return buffer.getvalue()


@pytest.mark.parametrize(
    "command",
    [
        [sys.executable, "-m", "zipfile", "-c", "out.zip", "work"],
        ["sh", "-c", "cd work; git init -q; git add .; git archive -o ../out.zip $(git write-tree)"],
        ["zip", "-qr", "out.zip", "work"],
        ["zip", "-qr", "-fz", "out.zip", "work"],
    ],
    ids=["zipfile", "git archive", "Info-ZIP", "Zip64"],
)
def test_zips_of_real_tools_are_read(tasks, tmp_path, command):
    if not shutil.which(command[0]):
        pytest.skip(f"{command[0]} is not installed")
    write_files(workspace(tasks), tmp_path / "work")
    subprocess.run(command, cwd=tmp_path, check=True)
    assert read_zip(tmp_path / "out.zip", tasks).snapshots == WORK


def test_the_file_is_read_from_any_position_and_left_open(tasks):
    file = zipped(ONE)
    file.read()
    assert read_zip(file, tasks).snapshots == ONE_READ
    assert not file.closed


@pytest.mark.parametrize("name", ["../a", "easy/../../a", "..\\a", "/etc/a", "\\\\host\\a", "C:\\a", "./c:a"])
def test_a_path_that_escapes_is_refused(tasks, name):
    with pytest.raises(InputError, match="escapes"):
        read_zip(zipped({**ONE, name: b"x"}), tasks)


@pytest.mark.parametrize("folder", ["/", "./", "easy/", "easy\\e01_double\\", "easy"])
def test_entries_for_folders_make_no_difference(tasks, folder):
    for files in ({folder: b"", **ONE}, {**ONE, folder: b""}):
        submission = read_zip(zipped(files), tasks)
        assert (submission.snapshots, submission.ignored) == (ONE_READ, ())


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        (SOLUTION, "twice, with different content"),
        (SOLUTION.replace("/", "\\"), "twice, with different content"),
        (f"{SOLUTION}/a.py", "both as a file and as a folder"),
        ("easy/e01_double", "both as a file and as a folder"),
    ],
)
def test_entries_that_clash_are_refused(tasks, name, cause):
    with pytest.raises(InputError, match=cause):
        read_zip(zipped([*ONE.items(), (name, b"other")]), tasks)


def test_repeats_of_the_same_content_or_of_junk_are_harmless(tasks):
    entries = [*ONE.items(), *ONE.items(), (".git/index", b"1"), (".git/index", b"2")]
    assert read_zip(zipped(entries), tasks).snapshots == ONE_READ


def test_links_are_reported_and_not_followed(tasks):
    links = ["easy/e01_double/more.py", "easy/e02_triple"]
    submission = read_zip(zipped([*ONE.items(), *((link(name), SOLUTION) for name in links)]), tasks)
    assert (submission.snapshots, submission.missing) == (ONE_READ, ("e02_triple",))
    assert reasons(submission) == dict.fromkeys(links, "a link, and links are never followed")


@pytest.mark.parametrize("name", ["solution.py\0.txt", "n" * 256])
def test_a_name_that_no_file_can_have_is_reported(tasks, name):
    submission = read_zip(zipped({**ONE, f"easy/e01_double/{name}": b"other"}), tasks)
    assert submission.snapshots == ONE_READ
    assert [item.path.isprintable() for item in submission.ignored] == [True]


def test_names_without_the_utf8_flag(tasks):
    files = prefixed(
        "L#sung", {**ONE, "easy/e01_double/e%%%.txt": b"finder", "easy/e01_double/L#.txt": b"dos"}
    )
    data = zipped(files, zipfile.ZIP_STORED).getvalue()
    data = data.replace(b"L#", "L\u00f6".encode("cp437")).replace(b"e%%%", "e\u0301s".encode())
    submission = read_zip(io.BytesIO(data), tasks)
    assert submission.snapshots == {"e01_double": {"solution.py": b"x = 1\n", "\u00e9s.txt": b"finder"}}
    assert list(reasons(submission)) == ["L\ufffdsung/easy/e01_double/L\ufffd.txt"]


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_a_solution_in_utf16_is_refused_by_name(tasks, encoding):
    with pytest.raises(InputError, match=r"e01_double/solution.py is saved as UTF-16.*save it as UTF-8"):
        read_zip(zipped({SOLUTION: "\ufeffx = 1\r\n".encode(encoding)}), tasks)


REFUSED = {
    "is empty": io.BytesIO(),
    "is not a zip": io.BytesIO(b"def double(n): ..."),
    r"gzip \(.tar.gz\)": io.BytesIO(gzip.compress(a_tar())),
    "a tar archive": io.BytesIO(a_tar()),
    "RAR": io.BytesIO(b"Rar!\x1a\x07\x00"),
    "7z": io.BytesIO(b"7z\xbc\xaf\x27\x1c"),
    "cut short": io.BytesIO(zipped(ONE).getvalue()[:-30]),
    "encrypted": with_last_entry(ONE, FLAGS, 1),
    "Deflate64": with_last_entry(ONE, METHOD, 9),
    "bzip2": zipped(ONE, zipfile.ZIP_BZIP2),
    "damaged.*solution.py": with_last_entry(ONE, CRC, 0),
    "damaged.*TASK.md": with_last_entry({**ONE, "easy/e01_double/TASK.md": b"x"}, CRC, 0),
    "damaged.*easy/": with_last_entry({SOLUTION: bytes(MB)}, SIZE, 10),
    "damaged or was cut short:": with_last_entry(ONE, PACKED_SIZE, MB),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_an_unusable_file_is_refused_with_its_cause(tasks, cause):
    with pytest.raises(InputError, match=cause):
        read_zip(REFUSED[cause], tasks)


@pytest.mark.parametrize("offset", [33, 52], ids=["comment length", "name"])
def test_damage_to_the_directory_does_not_lose_a_file_unnoticed(tasks, offset):
    data = bytearray(zipped({**ONE, "easy/e02_triple/solution.py": b"x"}).getvalue())
    data[data.index(b"PK\1\2") + offset] ^= 1
    with pytest.raises(InputError, match="damaged"):
        read_zip(io.BytesIO(data), tasks)


def test_a_path_that_is_no_file_is_refused(tasks, tmp_path):
    with pytest.raises(InputError, match="is not a file"):
        read_zip(tmp_path, tasks)


@pytest.mark.parametrize(
    ("limit", "files"),
    [
        ("zip_mb", {"big": bytes(3 * MB)}),
        ("zip_entries", {"a": b"", "b": b"", "c": b""}),
        ("zip_entries", {"a/b/c/d": b""}),
        ("unpacked_mb", {"e02_triple/a": bytes(MB), "m01_churn/a": bytes(MB)}),
        ("snapshot_mb", {"e02_triple/a": bytes(2 * MB + 1)}),
        ("snapshot_files", {f"e02_triple/{name}": b"" for name in "abc"}),
    ],
)
def test_a_limit_is_named(tasks, limit, files):
    with pytest.raises(InputError, match=f"limit of 2.*MIHACO_{limit.upper()}"):
        read_zip(zipped(ONE | files, zipfile.ZIP_STORED), tasks, limits=Limits(**{limit: 2}))


def test_a_bomb_is_stopped_as_it_inflates(tasks):
    bomb = zipped({SOLUTION: bytes(40 * MB)})
    assert peak_while_refusing(bomb, tasks, "SNAPSHOT_MB", Limits(snapshot_mb=1)) < 4 * MB


def test_entries_are_counted_as_they_are_parsed_whatever_the_zip_declares(tasks):
    data = bytearray(zipped({str(number): b"" for number in range(10_000)}, zipfile.ZIP_STORED).getvalue())
    struct.pack_into("<HH", data, data.rindex(b"PK\5\6") + 8, 1, 1)
    # The directory's bytes are 0.5 MB, and its entries as objects would be 5 MB.
    assert peak_while_refusing(io.BytesIO(data), tasks, "ZIP_ENTRIES", Limits(zip_entries=100)) < MB


@pytest.mark.parametrize("name", [".git/pack", "easy/e01_double/env/lib/big.so", "logs/big"])
def test_junk_and_strays_are_never_inflated(tasks, name):
    files = {**ONE, "easy/e01_double/env/pyvenv.cfg": b"", name: bytes(2 * MB)}
    limits = Limits(unpacked_mb=1, snapshot_mb=1)
    assert read_zip(with_last_entry(files, CRC, 0), tasks, limits=limits).snapshots == ONE_READ


@settings(max_examples=300)
@given(random=st.randoms(use_true_random=True), flips=st.integers(0, 6), cut=st.booleans())
def test_any_damage_gives_the_same_snapshots_or_a_refusal(tasks, random, flips, cut):
    data = bytearray(zipped(workspace(tasks)).getvalue())
    for _ in range(flips):
        data[random.randrange(len(data))] ^= 1 << random.randrange(8)
    if cut:
        start = random.randrange(len(data))
        del data[start : start + random.choice([1, 40, len(data)])]
    with contextlib.suppress(InputError):
        assert read_zip(io.BytesIO(data), tasks).snapshots == WORK
