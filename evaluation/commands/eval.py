"""`mihaco eval`: scenarios from the terminal, with no server."""

import argparse
import io
import json
import sys

from evaluation.commands.eval_agents import list_adapters
from evaluation.commands.eval_judge import judge
from evaluation.commands.eval_run import run
from evaluation.commands.parser import Parser, path_argument, positive_integer
from evaluation.errors import InputError
from evaluation.judging.judges import Judge
from evaluation.reporting.progress import printable
from evaluation.reporting.scenario_json import report_document
from evaluation.reporting.scenario_report import print_report
from evaluation.scenarios.results import Results, load_results, results_path
from evaluation.scenarios.summary import summarise
from evaluation.suite.scenario_files import default_folder, load_scenarios

_AGENTS_HELP = (
    'such as "claude-code[--model,sonnet],command[./my-agent,--flag]": commas inside brackets separate '
    "options, and quotes protect a comma (default: all installed)"
)


def main(arguments: list[str]) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a name that the locale lacks must not end a paid run
    parser = _parser()
    options = parser.parse_args(arguments)
    if options.list:
        print(*list_adapters(), sep="\n")
        return 0
    if options.action is None:
        parser.error("choose run, judge, report, check or --list")
    return options.action(options)


def _check(options: argparse.Namespace) -> int:
    loaded = load_scenarios(options.scenarios or default_folder())
    for scenario in loaded.scenarios:
        criteria = sum(len(turn.rubric) for turn in scenario.turns)
        print(f"{scenario.category}/{scenario.name}: turns {len(scenario.turns)}, criteria {criteria}")
    for warning in loaded.warnings:
        print(f"Warning: {warning}", file=sys.stderr)
    return 0


def _report(options: argparse.Namespace) -> int:
    results = load_results(options.results)
    if options.judge_agent:
        results = results.model_copy(update={"judge": _earlier_judge(results, options.judge_agent)})
    if options.output and options.output.resolve() == results_path(options.results).resolve():
        raise InputError(
            f"The report would overwrite the results in {options.output}. Give another --output."
        )
    summary = summarise(results)
    try:
        if options.output:
            options.output.parent.mkdir(parents=True, exist_ok=True)
        file = options.output.open("w", encoding="utf-8") if options.output else sys.stdout
    except OSError as error:
        raise InputError(f"Cannot write {options.output}: {error.strerror}.") from None
    if options.json:
        print(json.dumps(report_document(summary, cache_only=options.cache_only), indent=2), file=file)
    else:
        print_report(summary, file, cache_only=options.cache_only)
    if options.output:
        file.close()
    return 0


def _earlier_judge(results: Results, name: str) -> Judge:
    judgements = sorted((j for trial in results.trials for j in trial.judgements), key=lambda j: j.judged_at)
    judges = {judgement.judge.name: judgement.judge for judgement in judgements}
    if name not in judges:
        names = printable(", ".join(judges)) or "nobody"
        raise InputError(f"These results hold no verdict by {name!r}. They were judged by {names}.")
    return judges[name]


def _parser() -> Parser:
    parser = Parser(prog="mihaco eval", description="Run agents through scenarios, and judge them.")
    parser.add_argument("--list", action="store_true", help="list the adapters and their options")
    parser.set_defaults(action=None)
    commands = parser.add_subparsers(title="commands")
    running = commands.add_parser("run", help="play scenarios, judge them and report")
    judging = commands.add_parser("judge", help="judge saved results again, running no agent")
    reporting = commands.add_parser("report", help="report on saved results")
    checking = commands.add_parser(
        "check", help="read scenario files and list their mistakes, running nothing"
    )
    for command, action in ((running, run), (judging, judge), (reporting, _report), (checking, _check)):
        command.set_defaults(action=action)
    for command in (running, judging, reporting):
        command.add_argument(
            "--results",
            type=path_argument,
            default="eval/results",
            metavar="DIR",
            help="default: eval/results",
        )
    for command, default in ((running, "bundled"), (checking, "bundled"), (judging, "as they were saved")):
        words = f"a folder of scenarios, or one file (default: {default})"
        command.add_argument("--scenarios", type=path_argument, metavar="DIR", help=words)
    for command in (running, judging):
        command.add_argument("--judge-agent", metavar="NAME", help="from judges.yaml (default: its first)")

    running.add_argument("--agents", action="append", metavar="LIST", help=_AGENTS_HELP)
    running.add_argument(
        "--category", action="append", default=[], metavar="NAME", help="only these, by commas"
    )
    running.add_argument("--multi-turn", action="store_true", help="only scenarios of several turns")
    running.add_argument("--repetitions", type=positive_integer, default=1, metavar="N", help="default: 1")
    running.add_argument(
        "--cache-cooldown", metavar="TIME", help="for each Claude Code that has none of its own"
    )
    judging.add_argument("--missing", action="store_true", help="only the turns that are still unjudged")
    reporting.add_argument("--judge-agent", metavar="NAME", help="show an earlier judge's verdicts")
    reporting.add_argument("--cache-only", action="store_true", help="only the cache, turn by turn")
    reporting.add_argument("--json", action="store_true", help="JSON in place of tables")
    reporting.add_argument(
        "-o", "--output", type=path_argument, metavar="FILE", help="write here, and print nothing"
    )
    return parser
