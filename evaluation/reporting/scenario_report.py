"""`mihaco eval report`, as text. Every string goes through `_text`, so none acts as markup or escapes."""

from collections.abc import Iterable, Iterator, Sequence
from typing import IO

from rich import box
from rich.console import Console, RenderableType
from rich.table import Table
from rich.text import Text

from evaluation.reporting.progress import printable
from evaluation.reporting.scenario_words import TOKEN_TITLES, dollars, figure, outcome_of, token_figures
from evaluation.scenarios.summary import Cell, ScoredTrial, Summary
from evaluation.scenarios.winners import Winner, winner_by_quality_per_dollar, winner_by_score
from evaluation.suite.scenario import MARK_RANGES, Scenario

_WIDTH_OF_A_FILE = 400  # so that no table folds where there is no screen to fit


def print_report(summary: Summary, file: IO[str], *, cache_only: bool = False) -> None:
    console = Console(file=file, width=None if file.isatty() else _WIDTH_OF_A_FILE)
    for part in _cache_report(summary) if cache_only else _full_report(summary):
        console.print(part, soft_wrap=isinstance(part, Text))


def _full_report(summary: Summary) -> Iterator[RenderableType]:
    for scenario, cells in _played(summary):
        yield _heading(scenario)
        yield _scenario_table(scenario, cells)
        if scenario.multi_turn and any(cell.turn_tokens(1) for cell in cells.values()):
            yield _turn_table(scenario, cells)
        yield from _notes(summary, cells, cache_only=False)
    yield from _aggregate(summary)


def _cache_report(summary: Summary) -> Iterator[RenderableType]:
    for scenario, cells in _played(summary):
        yield _heading(scenario)
        yield _turn_table(scenario, cells)
        yield from _notes(summary, cells, cache_only=True)
    yield _text("\nAll scenarios", "bold")
    rows = ([one.agent, *token_figures(one.figures.tokens)] for one in summary.by_score)
    yield _table(["Agent", *TOKEN_TITLES], rows)


def _played(summary: Summary) -> list[tuple[Scenario, dict[str, Cell]]]:
    return [row for row in summary.rows if any(cell.trials for cell in row[1].values())]


def _heading(scenario: Scenario) -> Text:
    return _text(
        f"\n{scenario.name} ({', '.join(filter(None, [scenario.category, scenario.difficulty]))})", "bold"
    )


def _scenario_table(scenario: Scenario, cells: dict[str, Cell]) -> Table:
    columns = [_column(scenario, cell) for cell in cells.values()]
    rows = ([line[0][0], *(value for _, value in line)] for line in zip(*columns, strict=True))
    return _table(["", *cells], rows)


def _column(scenario: Scenario, cell: Cell) -> list[tuple[str, str]]:
    figures = cell.figures
    lines = [
        *_marks(scenario, cell),
        *([("Judge's score", figure(figures.rubric_score))] if scenario.needs_judge else []),
        ("Checks", " ".join(outcome_of(scored.checks.expected) for scored in cell.trials)),
        ("Weighted score", figure(figures.score)),
        *zip(TOKEN_TITLES, token_figures(figures.tokens), strict=True),
        ("Cost", dollars(figures.cost_usd)),
        ("Duration", figure(figures.seconds, "{:,.1f} s")),
        ("Tool calls", figure(figures.tool_calls, "{:.4g}")),
    ]
    return lines if cell.trials else [(title, "not run") for title, _ in lines]


def _marks(scenario: Scenario, cell: Cell) -> Iterator[tuple[str, str]]:
    for number, turn in enumerate(scenario.turns, start=1):
        for criterion in turn.rubric:
            title = f"{f'Turn {number}: ' if scenario.multi_turn else ''}{criterion.name}"
            marks = [scored.mark(number, criterion.name) for scored in cell.trials]
            top = MARK_RANGES[criterion.scoring][1]
            words = ["unjudged" if mark is None else f"{mark}/{top}" for mark in marks]
            yield f"{title} (weight {criterion.weight:g})", " ".join(words)


def _turn_table(scenario: Scenario, cells: dict[str, Cell]) -> Table:
    rows = (
        [agent, str(number), *token_figures(cell.turn_tokens(number))]
        for agent, cell in cells.items()
        for number in range(1, len(scenario.turns) + 1)
        if cell.trials
    )
    return _table(["Agent", "Turn", *TOKEN_TITLES], rows)


def _notes(summary: Summary, cells: dict[str, Cell], *, cache_only: bool) -> Iterator[Text]:
    for agent, cell in cells.items():
        for scored in cell.trials:
            who = (
                f"{agent}, repetition {scored.trial.repetition}" if summary.results.repetitions > 1 else agent
            )
            notes = [] if cache_only else list(_troubles(scored))
            notes += [
                f"cache check {check.outcome}: {check.name}" + (f" ({check.detail})" if check.detail else "")
                for check in scored.checks.cache
            ]
            yield from (_text(f"  {who}: {' '.join(note.split())}") for note in notes)


def _troubles(scored: ScoredTrial) -> Iterator[str]:
    conversation = scored.trial.conversation
    yield from filter(None, [scored.error, conversation.refusal])
    if any(turn.timed_out for turn in conversation.turns):
        yield f"ran out of time in turn {len(conversation.turns)}"
    for check in scored.checks.expected:
        if check.outcome == "failed":
            yield f"check failed: {check.name} ({check.detail})"


def _aggregate(summary: Summary) -> Iterator[RenderableType]:
    yield _text("\nBy score", "bold")
    yield _table(
        ["Agent", "Score", "Scored", "Hit rate", "Duration", "Cost", "Judge's cost"],
        (
            [
                one.agent,
                figure(one.figures.score),
                f"{sum(score is not None for score in one.scores)} of {len(one.scores)}",
                figure(one.figures.hit_rate, "{:.1%}"),
                figure(one.figures.seconds, "{:,.1f} s"),
                *map(dollars, (one.figures.cost_usd, one.figures.judge_cost_usd)),
            ]
            for one in summary.by_score
        ),
    )
    yield _text("By quality per dollar", "bold")
    rows = (
        [one.agent, "free" if one.figures.cost_usd == 0 else figure(one.quality_per_dollar, "{:,.2f}")]
        for one in summary.by_quality_per_dollar
    )
    yield _table(["Agent", "Score per dollar of a scenario"], rows)
    yield from map(_text, _footnotes(summary))
    yield _winner("by score", winner_by_score(summary))
    yield _winner("by quality per dollar", winner_by_quality_per_dollar(summary))


def _footnotes(summary: Summary) -> Iterator[str]:
    results = summary.results
    if len(results.trials) < results.planned:
        yield f"Only {len(results.trials)} of {results.planned} trials were played."
    if results.repetitions > 1:
        yield f"Figures are means over {results.repetitions} repetitions."
    turns = [turn for trial in results.trials for turn in trial.conversation.turns]
    if sources := sorted({turn.cost.source for turn in turns if turn.cost}):
        yield f"Costs come from: {', '.join(sources).replace('cli', 'the agent itself')}."
    if results.judge:
        yield f"Judge: {results.judge.identity}."
    elif results.needs_judge:
        yield "Not judged. Name a judge in judges.yaml, then run: mihaco eval judge"
    if not all(trial.conversation.sandboxed for trial in results.trials):
        yield "Warning: agents ran without a sandbox, so they could read the rubrics."
    yield from (f"Warning: {warning}" for warning in summary.warnings)


def _winner(measure: str, winner: Winner) -> Text:
    verdict = f"Winner {measure}: {winner.agent}." if winner.agent else f"No winner {measure}."
    return _text(f"{verdict} {winner.reason}".strip(), "bold")


def _table(titles: Sequence[str], rows: Iterable[Sequence[str]]) -> Table:
    table = Table(box=box.SIMPLE_HEAD)
    for index, title in enumerate(titles):
        table.add_column(_text(title), justify="right" if index else "left", overflow="fold")
    for row in rows:
        table.add_row(*map(_text, row))
    return table


def _text(words: str, style: str = "") -> Text:
    return Text(printable(words), style=style)
