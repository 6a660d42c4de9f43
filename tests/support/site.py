"""The site in the test's own process: a synthetic suite, three people, and the queues worked by hand."""

import time

import pytest
from celery import current_app
from django.contrib.auth.models import User
from django.test import Client

from evaluation.agents.configuration import AgentConfiguration
from evaluation.suite.files import prefixed
from runs import launches, tasks
from runs.configurations import save_configuration
from runs.jobs import broker
from runs.jobs.routing import address_of
from runs.jobs.sweep import sweep
from runs.models import ApiToken, Stage, SuiteRevision
from runs.revisions import sync_suite
from runs.uploads import Upload, accept_upload
from tests.support.suites import encoded, write_task
from tests.support.zips import zipped

HIDDEN = "only-the-grader-says-this"
GOLD_MARK = "only_the_gold_has_this"
GRADER = f"""
def test_doubles_one(solution):
    assert solution.double(1) == 2, "{HIDDEN}"

def test_doubles_two(solution):
    assert solution.double(2) == 4, "{HIDDEN}"
"""
GOLD = f"def double({GOLD_MARK}):\n    return 2 * {GOLD_MARK}\n"
RIGHT = "def double(n):\n    return n + n\n"
HALF = "def double(n):\n    return n**2\n"
PATHS = {"e01": "easy/e01_one", "e02": "easy/e02_two", "d01": "debug/d01_three"}
SOLVE = "printf 'def double(n):\\n    return n + n\\n' > solution.py"


def write_site_suite(root):
    """Weights 1, 1 and 2."""
    for path in PATHS.values():
        category, id = path.split("/")
        write_task(root, id, category=category, grader=GRADER, gold=GOLD, weight=1 + (category == "debug"))
    return root


@pytest.fixture
def suite(transactional_db, tmp_path, monkeypatch):
    """The suite's folder, synced, with empty queues."""
    monkeypatch.setenv("MIHACO_SUITE", str(write_site_suite(tmp_path / "suite")))
    broker.create()
    sync_suite()
    take_messages()
    return tmp_path / "suite"


@pytest.fixture
def staff(suite):
    return User.objects.create_user("staff", password="staff's password", is_staff=True)


@pytest.fixture
def member(suite):
    return User.objects.create_user("member", password="member's password")


@pytest.fixture
def other(suite):
    return User.objects.create_user("other")


def browser_of(user):
    client = Client()
    if user:
        client.force_login(user)
    return client


def script_of(user):
    token = ApiToken.issue(user, "test")
    return Client(enforce_csrf_checks=True, headers={"Authorization": f"Bearer {token}"})


def work_zip(**solutions):
    files = {}
    for short, work in solutions.items():
        files |= prefixed(PATHS[short], encoded({"solution.py": work} if isinstance(work, str) else work))
    file = zipped(files)
    file.name = "work.zip"
    return file


def upload(user, name="mine", **solutions):
    return accept_upload(user, Upload(work_zip(**solutions), "work.zip", name))


def shell_agent(script, name="agent", **fields):
    agent = AgentConfiguration(name=name, adapter="command", options=("sh", "-c", script), **fields)
    return save_configuration(agent)


def reporting(cost):
    """A shell command by which an agent reports 100 tokens in, 300 from the cache and 20 out."""
    price = "" if cost is None else f', "cost_usd": {cost}'
    line = f'{{"model": "synthetic", "input": 100, "cache_read": 300, "output": 20{price}}}'
    return f"echo '{line}' > \"$MIHACO_USAGE_FILE\""


def launch(user, configuration, **options):
    return launches.start(user, launches.Launch(configurations=[configuration.name], **options))[0]


def take_messages(queues=(broker.AGENTS, broker.GRADING)):
    """Empties the real broker, and gives each message as its task's name and id."""
    found = []
    addresses = {address_of(revision, stage) for revision in SuiteRevision.objects.all() for stage in Stage}
    with current_app.connection_for_read() as connection:
        for name in sorted(each for each in {*queues, *addresses} if each.startswith(tuple(queues))):
            channel = connection.default_channel
            while message := channel.basic_get(name, no_ack=True):
                found.append((message.headers["task"].rpartition(".")[2], message.payload[0][0]))
    return found


def deliver(message):
    name, id = message
    getattr(tasks, name)(id)


def work(queues=(broker.AGENTS, broker.GRADING)):
    """Does what workers would, one message at a time, until nothing is due."""
    while messages := take_messages(queues) or sweep() or take_messages(queues):
        for message in messages:
            deliver(message)


def wait_for(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, f"Gave up waiting for {condition}."
        time.sleep(0.05)
    return value


def fresh(row):
    return type(row).objects.get(pk=row.pk)
