"""Finding tasks. A test that takes `read` runs on a zip and on a folder."""

import codecs
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from evaluation.errors import InputError
from evaluation.suite.files import prefixed, write_files
from evaluation.suite.intake import read_folder, read_zip
from evaluation.suite.leftovers import MAX_IGNORED
from evaluation.suite.workspaces import starter_zip
from tests.support.zips import WORK, filled, reasons, workspace, write_suite, zipped

JUNK = {
    ".DS_Store": b"\0",
    "._solution.py": b"\0",
    "Thumbs.db": b"\0",
    "Icon\r": b"",
    ".git/refs/heads/e01_double/fix": b"abc",
    ".venv/lib/site-packages/_solutions/easy/e01_double/solution.py": b"x",
    "py311/pyvenv.cfg": b"home = /usr",
    "py311/lib/site-packages/easy/e02_triple/solution.py": b"x",
    "node_modules/left/churn.py": b"x",
    "__pycache__/solution.cpython-311.pyc": b"\0",
}
E01 = {"e01_double": WORK["e01_double"]}


@pytest.fixture(scope="module")
def tasks(tmp_path_factory):
    return write_suite(tmp_path_factory.mktemp("suite"))


@pytest.fixture(scope="module")
def task(tasks):
    return {task.id[:3]: task for task in tasks}


@pytest.fixture(params=["zip", "folder"])
def read(request, tasks, tmp_path):
    def read(files, **options):
        if request.param == "zip":
            return read_zip(zipped(files), tasks, **options)
        write_files(files, tmp_path / "root")
        return read_folder(tmp_path / "root", tasks, **options)

    return read


def renamed(files, change):
    return {change(name): content for name, content in files.items()}


def from_finder(files):
    files = renamed(prefixed("work", files), lambda name: unicodedata.normalize("NFD", name))
    shadows = {"__MACOSX/{}/._{}".format(*name.rsplit("/", 1)): b"\0\5" for name in files}
    return files | shadows | {"work/.DS_Store": b"\0"}


def windows_text(files):
    return {
        name: content if b"\0" in content else codecs.BOM_UTF8 + content.replace(b"\n", b"\r\n")
        for name, content in files.items()
    }


FORMS = {
    "clean": lambda files: files,
    "wrapped": lambda files: prefixed("work", files),
    "wrapped thrice": lambda files: prefixed("Downloads/run (2)/work", files),
    "wrapped in a task's name": lambda files: prefixed("e01_double", files),
    "wrapped in a category's name": lambda files: prefixed("easy", files),
    "wrapped in venv": lambda files: prefixed("venv", files),
    "wrapped in node_modules": lambda files: prefixed("me/node_modules/run", files),
    "in a virtual environment": lambda files: {**files, "pyvenv.cfg": b"", "lib/easy/e01_double/a.py": b""},
    "finder": from_finder,
    "windows text": windows_text,
    "no categories": lambda files: renamed(files, lambda name: name.split("/", 1)[1]),
    "no categories, in a task's name": lambda files: renamed(
        files, lambda name: "e01_double/" + name.split("/", 1)[1]
    ),
    "junk at the top": lambda files: files | JUNK,
    "junk in a task": lambda files: files | prefixed("easy/e01_double", JUNK),
    "renamed folders": lambda files: renamed(files, lambda name: name.replace("_", " ", 1)),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_snapshots(read, tasks, form):
    submission = read(FORMS[form](workspace(tasks)))
    assert submission.snapshots == WORK
    assert submission.tasks == tasks
    assert (submission.missing, submission.ignored, submission.refused) == ((), (), {})


def test_letter_case_makes_no_difference(read, tasks):
    files = workspace(tasks, lambda task: task.path.upper())
    for name in ("solution.py", "ledger/", "core.py", "data/", "numbers.csv"):
        files = renamed(files, lambda path, name=name: path.replace(name, name.upper()))
    assert read(files).snapshots == WORK


NAMES = st.sampled_from(
    ["work", "my run", "r\u00e9sultat", "easy", "ml", "venv", "data", "e02_triple", "v1.2"]
)


@given(
    wrappers=st.lists(NAMES, max_size=4),
    case=st.sampled_from([str.lower, str.upper, str.title]),
    categories=st.booleans(),
    separator=st.sampled_from(["/", "\\", "//"]),
    dot=st.sampled_from(["", "./"]),
    junk=st.sets(st.sampled_from(sorted(JUNK))).map(lambda names: sorted(names | {"py311/pyvenv.cfg"})),
    random=st.randoms(),
)
def test_any_mix_of_forms_gives_the_same_snapshots(
    tasks, wrappers, case, categories, separator, dot, junk, random
):
    def folder_of(task):
        return dot + "/".join([*wrappers, case(task.path if categories else task.id)])

    files = workspace(tasks, folder_of)
    files |= prefixed(folder_of(random.choice(tasks)), {name: JUNK[name] for name in junk})
    entries = list(renamed(files, lambda name: name.replace("/", separator)).items())
    random.shuffle(entries)
    assert read_zip(zipped(entries), tasks).snapshots == WORK


def test_the_starter_zip_is_found_untouched(tasks, tmp_path):
    (tmp_path / "starter.zip").write_bytes(starter_zip(tasks))
    assert read_zip(tmp_path / "starter.zip", tasks).snapshots == {task.id: {} for task in tasks}


@pytest.mark.parametrize("folder", ["easy/e01_double/", "e01_double/", "e01_double/e01_double/", "mine/", ""])
def test_one_task_covers_its_category(read, task, folder):
    submission = read(renamed(filled(task["e01"]), lambda name: folder + name))
    assert submission.snapshots == E01
    assert submission.tasks == (task["e01"], task["e02"])
    assert submission.missing == ("e02_triple",)


def test_a_reformatted_statement_still_names_its_task(read, task):
    statement = task["e01"].files["TASK.md"].replace(b"\n", b"  \r\n").strip()
    assert read({**WORK["e01_double"], "task.md": statement}).snapshots == E01


@pytest.mark.parametrize("id", ["m01_churn", "d01_ledger"])
def test_a_module_that_one_task_has_names_it(read, id):
    assert read(prefixed("mine", WORK[id])).snapshots == {id: WORK[id]}


@pytest.mark.parametrize("folder", ["easy/e01_double", "e01_double", "renamed"])
@pytest.mark.parametrize(
    "inner", ["e02_triple/solution.py", "e01_double/solution.py", "easy/a.py", "churn.py"]
)
def test_what_is_inside_a_task_belongs_to_it(read, task, folder, inner):
    submission = read(prefixed(folder, {**filled(task["e01"]), inner: b"x"}))
    assert submission.snapshots == {"e01_double": {**WORK["e01_double"], inner: b"x"}}


def test_a_task_dropped_into_its_own_starter_folder_is_found(read, task):
    files = {**task["e01"].visible, **prefixed("e01_double", filled(task["e01"]))}
    assert read(prefixed("easy/e01_double", files)).snapshots == E01


@pytest.mark.parametrize("wrapper", ["e01_double", "work"])
def test_stray_copies_of_a_tasks_files_do_not_hide_the_workspace(read, tasks, task, wrapper):
    submission = read(prefixed(wrapper, workspace(tasks) | filled(task["e01"])))
    assert submission.snapshots == WORK
    assert reasons(submission)[f"{wrapper}/solution.py"] == "outside any task"


def test_an_environment_made_in_a_tasks_own_folder_is_dropped_alone(read, task):
    submission = read(prefixed("e01_double", {**filled(task["e01"]), "pyvenv.cfg": b"", "bin/pip": b"x"}))
    assert submission.snapshots == E01
    assert reasons(submission)["e01_double/bin"] == "part of a virtual environment"


def test_work_in_a_folder_named_like_junk_is_reported(read, task):
    submission = read(workspace([task["e01"]]) | prefixed("venv", workspace([task["m01"]])))
    assert submission.snapshots == E01
    assert "rename it" in reasons(submission)["venv"]


def test_what_is_ignored_is_collapsed_and_explained(read, task):
    strays = ["README.md", "logs/a/1.txt", "logs/a/2.txt", "easy/e02_tripel/solution.py", "ml/zzz/a.py"]
    submission = read(workspace([task["e01"]]) | dict.fromkeys(strays, b"x"))
    found = reasons(submission)
    assert found.pop("ml/zzz").startswith("not a known task")
    assert found == {
        "README.md": "outside any task",
        "logs": "outside any task",
        "easy/e02_tripel": "not a known task; the nearest id is e02_triple",
    }


def test_the_ignored_list_is_bounded_and_keeps_what_matters(read, tasks):
    strays = {f"{number}.log": b"" for number in range(199)} | {"zz/a.py": b""}
    ignored = read(workspace(tasks) | strays).ignored
    assert (len(ignored), ignored[0].path, ignored[-1].reason) == (MAX_IGNORED, "zz", "and 151 more")


def test_a_named_category_is_all_that_is_covered(read, tasks, task):
    submission = read(workspace(tasks) | prefixed("old", workspace([task["e01"]])), category="ML")
    assert submission.snapshots == {"m01_churn": WORK["m01_churn"]}
    assert submission.tasks == (task["m01"],)
    assert reasons(submission)["debug/d01_ledger"] == "a task of debug, outside the named category"


def test_a_renamed_copy_gives_way_to_the_folder_with_the_id(read, task):
    submission = read(workspace([task["e01"]]) | prefixed("easy/old", task["e01"].visible))
    assert submission.snapshots == E01
    assert reasons(submission) == {"easy/old": "another copy of e01_double; easy/e01_double is graded"}


def test_a_folder_of_junk_is_no_rival(read, task):
    assert read(workspace([task["e01"]]) | {"a/e01_double/.DS_Store": b""}).snapshots == E01


def test_workspaces_with_no_task_in_common_are_joined(read, tasks):
    assert read(prefixed("a", workspace(tasks[:2])) | prefixed("b", workspace(tasks[2:]))).snapshots == WORK


def test_two_copies_of_a_workspace_are_refused(read, tasks):
    with pytest.raises(InputError, match="two copies of d01_ledger, in new/debug/d01_ledger and in old/"):
        read(prefixed("old", workspace(tasks)) | prefixed("new", workspace(tasks)))


@pytest.mark.parametrize(
    ("names", "category", "cause"),
    [
        ([], None, "no files"),
        ([".git/HEAD", "__MACOSX/easy/e01_double/._a"], None, "no files but"),
        (["solution.py"], None, "solution.py is in no task's folder"),
        (["work/e01-dubble/solution.py"], None, "if you meant e01_double"),
        (["out/work.zip"], None, "only another archive, out/work.zip"),
        (["e01_double/task.json", "e01_double/grader/test_it.py"], None, "task definitions"),
        (["e01_double/solution.py"], "ml", "No task of ml .* e01_double belongs to easy"),
        (["e01_double/solution.py"], "hard", "no category 'hard': choose from debug, easy, ml"),
        (["a/e01_double/solution.py", "E01_double/solution.py"], None, "two copies of e01_double"),
        (["a/churn.py", "b/churn.py"], None, "two copies of m01_churn"),
    ],
)
def test_a_refusal_names_its_cause(read, names, category, cause):
    with pytest.raises(InputError, match=cause):
        read(dict.fromkeys(names, b"x"), category=category)


@pytest.mark.parametrize("part", [".", "_solutions"])
def test_a_suite_sent_whole_gives_its_gold(read, task, part):
    root = task["e01"].suite_root / part
    files = {str(path.relative_to(root)): path.read_bytes() for path in root.rglob("*") if path.is_file()}
    submission = read(files)
    assert len(submission.snapshots) == 4
    assert submission.snapshots["e01_double"] == {"solution.py": task["e01"].gold["solution.py"]}


def test_names_that_cannot_be_stored_are_reported(read, task):
    long = "/".join(["d" * 200] * 6)
    odd = {"two\nlines.py": b"x", f"{long}/a.py": b"x", "e/" * 150 + "a.py": b"x"}
    submission = read(prefixed("e01_double", filled(task["e01"]) | odd))
    assert submission.snapshots == E01
    assert len(submission.ignored) == 3
    assert all(item.path.isprintable() and len(item.path) < 210 for item in submission.ignored)
