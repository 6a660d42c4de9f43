"""The first stage of a launched trial: the agent works, and what it leaves is stored."""

import copy

from django.db import connection

from evaluation.agents.conversation import converse
from evaluation.agents.records import Conversation
from evaluation.errors import InputError
from evaluation.locations import private_folders
from runs.jobs.breaker import note_outcome
from runs.jobs.claims import advance, fail, letting_go
from runs.jobs.outages import outlasting_outages
from runs.models import Blob, Trial, Turn
from runs.models.fields import storable
from runs.tracks import track_named
from runs.tracks.seam import Assignment, ShouldStop


def run_trial_agent(trial: Trial, should_stop: ShouldStop) -> None:
    track = track_named(trial.item.revision.track)
    assignment = track.assignment(trial.item)
    connection.close()  # PostgreSQL has few to give, and an agent may take a quarter of an hour
    conversation = converse(
        trial.run.configuration.agent,
        assignment.files,
        assignment.prompts,
        seconds_per_turn=trial.run.seconds_per_turn or track.seconds_per_turn(),
        placeholders=assignment.placeholders,
        hidden=private_folders(),
        should_stop=should_stop,
    )
    # A copy for each try, since a commit that fails has already moved the trial on.
    outlasting_outages(lambda: _store(copy.copy(trial), assignment, conversation))


def _store(trial: Trial, assignment: Assignment, conversation: Conversation) -> None:
    error, finished = conversation.error, not conversation.error and not conversation.cancelled
    turns = [Turn.of(trial, number, turn) for number, turn in enumerate(conversation.turns, start=1)]
    _describe(trial, conversation)
    trial.add_up([*trial.turns.defer("content"), *turns], finished=finished)
    if finished:
        _take_snapshot(trial, assignment, conversation)
    with letting_go(trial) as run:
        Blob.keep([trial.log, trial.snapshot, *(turn.raw for turn in turns)])
        Turn.objects.bulk_create(turns)
        if error:
            fail(trial, error.kind, error.message, retry=error.kind.worth_retrying)
        elif finished:
            advance(trial)
        if not conversation.cancelled:
            note_outcome(run, error)


def _describe(trial: Trial, conversation: Conversation) -> None:
    trial.agent_attempt = trial.attempt
    trial.log = Blob.of_text(conversation.log) if conversation.log else None
    trial.harness_version = storable(conversation.harness_version)[:100]
    trial.sandboxed = conversation.sandboxed
    trial.timed_out = any(turn.timed_out for turn in conversation.turns)


def _take_snapshot(trial: Trial, assignment: Assignment, conversation: Conversation) -> None:
    trial.refusal = storable(conversation.refusal)
    if trial.refusal:
        return
    try:
        trial.snapshot = Blob.of_files(assignment.snapshot(conversation.files))
    except InputError as refusal:
        trial.refusal = storable(str(refusal))
