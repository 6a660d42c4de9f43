import pytest
from hypothesis import given
from hypothesis import strategies as st

from evaluation.minimalism.size import Size, size_of
from evaluation.minimalism.sources import code_in
from evaluation.minimalism.stubs import is_stub
from tests.support.minimalism import BARE, FAKE, WHOLE
from tests.support.suites import encoded

LIBRARY = "import math\n\ndef area(r):\n    square = r * r\n    return math.pi * square\n"
MAIN = "def main():\n    print(area(float(input())))\n"
GUARD = "if __name__ == '__main__':\n"
STATEMENTS = ["a = 1", "a += b", "print('x; y')", "import os", "del a", "b = [a for a in 'x # y']", "f(a)"]


def size(files, starter=None):
    files = {"app.py": files} if isinstance(files, str) else files
    starter = encoded(starter or {})
    return size_of(code_in(starter), code_in(starter | encoded(files)))


def test_a_statement_is_a_line():
    assert size(LIBRARY) == Size(lines=4, files=1, test_lines=0)


@given(st.lists(st.tuples(st.sampled_from(STATEMENTS), st.sampled_from(range(6))), min_size=1, max_size=20))
def test_no_layout_comment_or_semicolon_changes_the_size(parts):
    joints = ["\n", "; ", "\n\n\n", "  # a; b\n", '\n"""A note.\n\nMore."""\n', "\r\n# why\r\n"]
    text = "".join(statement + joints[joint] for statement, joint in parts)
    assert size({"app.py": text.encode()}).lines == len(parts)


@pytest.mark.parametrize(
    ("plain", "squeezed"),
    [
        ("if a:\n    b()\n    c()\n", "if a: b(); c()"),
        ("import os\nimport re\n", "import os, re"),
        ("a = [\n    1,\n    2,\n]\n", "a=[1,2]"),
        ("class Gone(Exception):\n    'Why.'\n", "class Gone(Exception): pass"),
    ],
)
def test_the_same_code_has_the_same_size(plain, squeezed):
    assert size(plain) == size(squeezed)


def test_one_long_expression_or_string_is_not_one_line():
    assert size("a = " + " + ".join(["number"] * 100)).lines == 10
    assert size("page = '''" + "<p>\n" * 30 + "'''").lines == 30


@pytest.mark.parametrize(
    "tests",
    [
        "def test_area():\n    assert area(0) == 0\n",
        "import unittest\nclass Areas(unittest.TestCase):\n"
        "    def test_it(self):\n        self.assertTrue(area(1))\n",
        f"import tempfile\n{GUARD}    folder = tempfile.mkdtemp()\n"
        "    assert area(0) == 0\n    print('ok')\n",
        "def _near(a):\n    return a < 1\n"
        f"def _self_check():\n    assert _near(area(0))\n{GUARD}    _self_check()\n",
        f"{GUARD}    import doctest\n    doctest.testmod()\n",
        *(
            f"def {name}():\n    assert area(1)\n{GUARD}    {name}()\n"
            for name in ("smoke_test", "_sanity", "verify")
        ),
        "class FakeRadius:\n    pass\nCASES = [1]\n"
        f"{GUARD}    for r in CASES:\n        assert area(r), FakeRadius\n",
        "def test_it_runs():\n    area(1)\n",
    ],
    ids=len,
)
def test_tests_beside_the_source_are_counted_apart(tests):
    found = size(LIBRARY + tests)
    assert (found.lines, found.files) == (4, 1)
    assert found.test_lines >= 2


@pytest.mark.parametrize(
    "name", ["test_app.py", "app_test.py", "tests/data/make.py", "conftest.py", "Tests.py", "selftest.py"]
)
def test_a_file_of_tests_is_counted_apart(name):
    assert size({"app.py": LIBRARY, name: "import app\nassert app.area(1)\n"}) == Size(
        lines=4, files=1, test_lines=2
    )


@pytest.mark.parametrize(
    "block",
    [
        "    assert area(0) == 0\n    main()\n",
        "    if '--test' in sys.argv:\n        assert area(0) == 0\n    else:\n        main()\n",
        "    test_it() if '--test' in sys.argv else main()\ndef test_it():\n    assert area(1)\n",
    ],
)
def test_a_program_under_main_counts_beside_its_self_check(block):
    assert (
        size(LIBRARY + MAIN + GUARD + block).lines == size(f"{LIBRARY}{MAIN}{GUARD}    main()\n").lines == 8
    )


@pytest.mark.parametrize(
    "program",
    [
        f"def _play():\n    print(area(2))\n{GUARD}    CHECK\n    _play()\n",
        f"{GUARD}    rows = [area(2)]\n    CHECK\n    for row in rows:\n        print(row)\n",
        f"{GUARD}    for word in sys.argv[1:]:\n        CHECK\n        print(area(word))\n",
    ],
    ids=["a_call", "a_report", "a_loop"],
)
def test_an_assert_takes_none_of_the_program_with_it(program):
    with_it, without = (size(LIBRARY + program.replace("CHECK", line)) for line in ("assert area(1)", ""))
    assert (with_it.lines, with_it.test_lines) == (without.lines, 1)


def test_a_flag_that_runs_the_tests_is_no_source():
    flag = "    if '--self-test' in sys.argv:\n        return _self_test()\n"
    tested = f"def _self_test():\n    assert area(1)\ndef main():\n{flag}    print(area(float(input())))\n"
    assert size(LIBRARY + tested).lines == size(LIBRARY + MAIN).lines


@pytest.mark.parametrize(
    "files",
    [
        {"app.py": f"def check(root):\n    assert root\n    print(root)\n{GUARD}    check(sys.argv[1])\n"},
        {"spelling_test.py": "word = input()\nassert word\nprint(word)\nprint(1)\nprint(2)\n"},
    ],
)
def test_a_program_may_be_called_a_check_or_a_test(files):
    assert size(files) == Size(lines=5, files=1)


def test_an_assert_does_not_turn_a_script_into_a_self_check():
    assert size(f"{GUARD}    text = open('in').read()\n    assert text\n    print(text)\n").lines == 3


@pytest.mark.parametrize(
    "files",
    [
        {"app.py": "from test_core import area", "test_core.py": LIBRARY},
        {"app.py": "from tests.core import area", "tests/core.py": LIBRARY},
        {"app.py": "exec(open('notes.txt').read())", "notes.txt": LIBRARY},
        {"app.py": f'"""\n{LIBRARY}"""\nexec(__doc__)'},
        {"app.py": "def test_a(r):\n    assert r\n    s = r * r\n    return s\narea = test_a"},
        {"app": f"#!/usr/bin/env python3\n{LIBRARY}print(area(1))"},
    ],
)
def test_source_cannot_hide_as_a_test_or_a_note(files):
    assert size(files).lines >= 5


def test_documents_and_data_are_not_source():
    others = {
        "README.md": "# Use",
        "books.json": "[1]",
        "out.csv": "a,b",
        "feed.xml": "<a/>",
        "app.db": b"\0\xff",
        "pkg/__init__.py": "",
    }
    assert size({"app.py": LIBRARY, **others}) == size(LIBRARY)


def test_other_languages_count_without_comments_and_by_statement():
    plain, squeezed = "let a = 1;\n// why\n\nlet b = ';';\n", "let a = 1; /* why */ let b = ';'"
    assert size({"app.js": plain}) == size({"app.js": squeezed}) == Size(lines=2, files=1)


def test_only_what_was_added_to_the_starter_counts():
    starter = {"app.py": LIBRARY, "other.py": "a = 1\nb = 2\n"}
    changed = LIBRARY.replace("    square = r * r", "    if r:\n        square = r * r")
    assert size({"app.py": changed, "other.py": "a = 1  # kept\n", "moved.py": "b = 2"}, starter) == Size(
        lines=1, files=1
    )


@pytest.mark.parametrize(
    "text", [b"def (:\n# why\na; b\n", b"a = " + b"(" * 500, b"\xff\xfe\x00", b"a=1;" * 300_000], ids=len
)
def test_code_that_cannot_be_parsed_still_has_a_size(text):
    assert size({"app.py": text}).lines > 0


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (BARE, True),
        ("def main():\n    return NotImplemented\nsys.exit(main())", True),
        ("print(sys.stdin.read())", False),
        ("print('TODO')", True),
        ("def f():\n    return []", True),
        (WHOLE, False),
        (FAKE, False),
    ],
)
def test_a_bare_stub_is_known_without_a_judge(text, expected):
    assert is_stub(code_in({"app.py": text.encode()})) is expected
