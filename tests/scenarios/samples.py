"""Synthetic scenarios, conversations and verdicts."""

import json
import textwrap

from evaluation.agents.records import Conversation, ModelUsage, Tokens, Turn
from evaluation.agents.usage import from_requests
from evaluation.suite.scenario import Scenario
from evaluation.suite.scenario_files import read_scenarios


def scenario_from(text: str) -> Scenario:
    (scenario,) = read_scenarios(textwrap.dedent(text).encode(), "a.yaml").scenarios
    return scenario


def turn(*requests: Tokens, response: str = "Done.", model: str = "agent-model", **fields) -> Turn:
    if requests:
        fields["usage"] = from_requests(ModelUsage(model=model, tokens=tokens) for tokens in requests)
    return Turn(prompt="Go.", response=response, **fields)


def conversation(*turns: Turn, **fields) -> Conversation:
    return Conversation(turns=turns, **fields)


def verdict(reasoning: str = "As the diff shows.", **scores: object) -> str:
    marks = [{"criterion": name, "reasoning": reasoning, "score": score} for name, score in scores.items()]
    return json.dumps({"scores": marks})
