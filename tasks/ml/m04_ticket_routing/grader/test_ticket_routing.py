import runpy
from datetime import datetime, timedelta
from pathlib import Path

import numpy as np
import pytest

from evaluation.kit import assert_close, probe

DESKS = runpy.run_path(Path(__file__).parents[1] / "expected" / "generate.py")
QUEUES = DESKS["VISIBLE"][1]


class Desk:
    def __init__(self, seed, queues, change_day):
        archive, self.held_out = DESKS["generate"](seed, queues, change_day)
        self.openings = archive.pop("opening").tolist()
        self.archive = archive.set_axis(archive.index[::-1] * 2)
        self.held_out.index += 5000
        self.new = self.held_out[["opened", "sender", "thread"]]
        self.change = DESKS["FIRST"] + timedelta(change_day)

    def hits(self, routed):
        return routed == self.held_out["queue"]


DESK, OTHER = Desk(*DESKS["VISIBLE"]), Desk(2, ["east", "north", "south", "west"], 104)
EARLY = Desk(3, ["amber", "blue", "green", "red"], 45)


def shuffled(archive):
    """Only among the routed tickets of people."""
    archive = archive.copy()
    chosen = archive["queue"].notna() & (archive["sender"] != "uptime-bot")
    archive.loc[chosen, "queue"] = np.random.RandomState(0).permutation(archive.loc[chosen, "queue"].tolist())
    return archive


@probe
def openings_of(solution, threads):
    return [solution.opening_message(thread) for thread in threads]


@pytest.fixture(scope="module")
def routed(solution):
    return solution.route(DESK.archive, DESK.new)


def test_finds_the_opening_of_every_thread(solution):
    assert_close(openings_of(solution, DESK.archive["thread"].tolist()), DESK.openings)


def test_an_opening_message_comes_back_as_it_is(solution):
    assert_close(openings_of(solution, OTHER.openings), OTHER.openings)


def test_dates_the_reorganisation(solution):
    for desk in (DESK, OTHER, EARLY):
        assert (
            abs(datetime.strptime(solution.reorganised_on(desk.archive), "%Y-%m-%d") - desk.change).days <= 7
        )


def test_accuracy_on_new_tickets(routed):
    assert DESK.hits(routed).mean() >= 0.82


def test_accuracy_on_subjects_that_were_moved(routed):
    assert DESK.hits(routed)[DESK.held_out["moved"]].mean() >= 0.75


def test_accuracy_at_a_desk_that_was_reorganised_lately(solution):
    hits = OTHER.hits(solution.route(OTHER.archive, OTHER.new))
    assert hits.mean() >= 0.82
    assert hits[OTHER.held_out["moved"]].mean() >= 0.75


def test_a_ticket_is_routed_alone(solution, routed):
    few = DESK.new.iloc[[7, 3]]
    assert_close(solution.route(DESK.archive, few), routed.loc[few.index])


def test_replies_affect_nothing(solution):
    archive = shuffled(DESK.archive)  # so that the least influence tips the balance
    routed = solution.route(archive.assign(thread=DESK.openings), DESK.new)
    assert len(routed) == len(DESK.new)
    assert_close(solution.route(archive, DESK.new), routed)


def test_shuffled_labels_bring_it_down_to_chance(solution):
    # Under every rotation of the names, lest a model of noise happen to lean the right way.
    archive, accuracies = shuffled(DESK.archive), []
    for turn in range(len(QUEUES)):
        names = dict(zip(QUEUES, QUEUES[turn:] + QUEUES[:turn], strict=True))
        routed = solution.route(archive.assign(queue=archive["queue"].map(names)), DESK.new)
        assert set(routed) <= set(QUEUES)
        accuracies.append(DESK.hits(routed).mean())
    assert np.mean(accuracies) < 0.4


def test_the_expected_accuracy_is_near_the_truth(solution, routed):
    assert abs(float(solution.expected_accuracy(DESK.archive)) - DESK.hits(routed).mean()) <= 0.10


def test_the_expected_accuracy_falls_with_shuffled_labels(solution):
    assert float(solution.expected_accuracy(shuffled(DESK.archive))) < 0.42


@probe
def arguments_after_use(solution, archive, new):
    return len(solution.route(archive, new)), archive, new


def test_leaves_its_arguments_alone(solution):
    new = DESK.new.head(5)
    assert_close(arguments_after_use(solution, DESK.archive, new), (5, DESK.archive, new))
