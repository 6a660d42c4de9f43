import io

import pytest

from evaluation.agents.registry import adapter_names
from runs.models import Check, Configuration
from tests.support.site import browser_of, deliver, fresh, launch, shell_agent, take_messages, work

FORM = {
    "name": "mine",
    "adapter": "command",
    "options": "sh -c 'cat CLAUDE.md' {task_md}",
    "instructions": "Be brief.\r\nTest it.",
    "variables": " FIRST_KEY \r\n\r\nSECOND_KEY",
    "files-TOTAL_FORMS": 2,
    "files-INITIAL_FORMS": 0,
    "files-0-place": "workspace_files",
    "files-0-path": "CLAUDE.md",
    "files-0-content": "  no: 1.10\r\n",
    "files-1-place": "workspace_files",
}


@pytest.fixture
def browser(staff):
    return browser_of(staff)


def import_text(browser, text):
    file = io.BytesIO(text.encode())
    file.name = "mine.yaml"
    return browser.post("/configurations/", {"file": file})


def as_posted(page):
    """What a browser would send for the form as it is shown."""
    form = page.context["form"]
    fields = [*form, *form.file_rows.management_form, *(field for row in form.file_rows for field in row)]
    return {field.html_name: "" if field.value() is None else field.value() for field in fields}


def test_the_form_stores_what_was_typed(browser):
    browser.post("/configurations/new/", FORM)
    agent = Configuration.objects.get().agent
    assert agent.options == ("sh", "-c", "cat CLAUDE.md", "{task_md}")
    assert (agent.instructions, agent.variables) == ("Be brief.\nTest it.", ("FIRST_KEY", "SECOND_KEY"))
    assert agent.workspace_files == {"CLAUDE.md": "  no: 1.10\n"}


def test_every_preset_can_be_saved_as_it_is(browser):
    for name in adapter_names():
        address = f"/configurations/new/?preset={name}"
        assert browser.post(address, as_posted(browser.get(address))).status_code == 302, name
    assert sorted(Configuration.objects.values_list("harness", flat=True)) == sorted(adapter_names())


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"options": "sh -c 'open"}, "No closing quotation"),
        ({"variables": "KEY=sk-pasted"}, "names only"),
        ({"files-0-path": "../outside"}, "inside the folder"),
        ({"files-0-path": ""}, "Give the file a path"),
        ({"files-1-path": "CLAUDE.md"}, "Two files"),
        ({"name": "taken"}, "Another configuration has this name"),
    ],
)
def test_a_refused_form_says_why_and_keeps_what_was_typed(browser, change, words):
    shell_agent("true", "taken")
    answer = browser.post("/configurations/new/", FORM | change)
    assert answer.status_code == 400 and words in answer.text
    assert "Be brief." in answer.text and "no: 1.10" in answer.text
    assert Configuration.objects.count() == 1


def test_an_edit_is_in_place_until_the_first_run_and_a_new_version_after(browser, staff):
    browser.post("/configurations/new/", FORM)
    first = Configuration.objects.get()
    address = f"/configurations/{first.pk}/edit/"
    browser.post(address, FORM | {"model": "one"})
    launch(staff, Configuration.objects.get(model="one"))
    browser.post(address, as_posted(browser.get(address)))
    assert Configuration.objects.count() == 1
    browser.post(address, FORM | {"model": "two"})
    assert list(Configuration.objects.order_by("pk").values_list("version", "model")) == [
        (1, "one"),
        (2, "two"),
    ]
    assert launch(staff, first).configuration.version == 2
    assert browser.post(f"/configurations/{first.pk}/delete/").status_code == 400


def test_a_duplicate_differs_in_its_name_alone(browser):
    browser.post("/configurations/new/", FORM)
    original = Configuration.objects.get()
    address = f"/configurations/{original.pk}/duplicate/"
    browser.post(address, as_posted(browser.get(address)))
    assert Configuration.objects.get(name="mine 2").definition == original.definition


def test_yaml_goes_out_and_comes_back_the_same(browser):
    browser.post("/configurations/new/", FORM | {"files-1-path": "empty.md", "model": "null"})
    original = Configuration.objects.get()
    text = browser.get("/configurations/export.yaml").text
    browser.post(f"/configurations/{original.pk}/delete/")
    assert not Configuration.objects.exists()
    for _ in range(2):
        import_text(browser, text)
    assert Configuration.objects.get().agent == original.agent


@pytest.mark.parametrize(
    ("second", "words"),
    [
        ("{name: b, adapter: nonesuch}", "There is no adapter"),
        ("{name: b, adapter: codex, modle: x}", "nearest known one"),
        ("{name: a, adapter: codex}", "used twice"),
    ],
)
def test_a_bad_import_names_the_line_and_saves_nothing(browser, second, words):
    answer = import_text(browser, f"- {{name: a, adapter: codex}}\n- {second}\n")
    assert "mine.yaml, line 2" in answer.text and words in answer.text
    assert not Configuration.objects.exists()


def test_a_check_is_made_once_and_by_the_worker(browser):
    configuration = shell_agent("echo 42")
    for _ in range(2):
        page = browser.post(f"/configurations/{configuration.pk}/check/", follow=True)
    assert "waiting for a worker" in page.text
    [message] = take_messages()
    deliver(message)
    made = Check.objects.get()
    deliver(message)
    assert fresh(made).changed_at == made.changed_at
    assert "It works." in browser.get(f"/configurations/{configuration.pk}/").text


def test_a_check_reports_a_missing_program(browser):
    browser.post("/configurations/new/", FORM | {"options": "no-such-program", "check": ""})
    work()
    page = browser.get(f"/configurations/{Configuration.objects.get().pk}/").text
    assert "is not installed" in page and "no-such-program" in Check.objects.get().findings["message"]
