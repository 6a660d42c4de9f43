"""A working folder for `mihaco eval`, with a synthetic agent and judge."""

import json
import re
import sys
from pathlib import Path

from evaluation.judging.judges import judges_file
from evaluation.scenarios.results import Results, load_results
from mihaco_site.cli import main
from tests.scenarios.samples import verdict
from tests.support.model_server import ModelServer, Request, Say

MIHACO = (sys.executable, "-c", "import sys; from mihaco_site.cli import main; sys.exit(main())")
RESULTS = Path("eval/results")

# Answers with its first argument, at the cost of its second. Some prompts make it misbehave.
AGENT = """\
#!/bin/sh
case "$(cat)" in
  *" crash.") echo "it broke" >&2; exit 3 ;;
  *" hang.") sleep 600 ;;
esac
echo "$1" >> answer.txt
usage='{"input": 10, "output": 5, "cache_write": 20, "cache_read": 70, "cost_usd": %s}'
[ -z "$2" ] || printf "$usage" "$2" > "$MIHACO_USAGE_FILE"
echo "$1"
"""


def lay_out(folder: Path, scenarios: str) -> None:
    (folder / "agent").write_text(AGENT)
    (folder / "agent").chmod(0o755)
    (folder / "own").mkdir(exist_ok=True)
    (folder / "own" / "all.yaml").write_text(scenarios)


def name_judges(server: ModelServer, provider: str = "openai", **models: str) -> None:
    judges = [
        {"name": name, "provider": provider, "model": model, "base_url": f"{server.url}/v1"}
        for name, model in models.items()
    ]
    judges_file().write_text(json.dumps(judges))


def marking(request: Request) -> Say:
    """5 for the answer "good" and 3 for any other, less 1 from the model "harsh"."""
    mark = (5 if "\ngood\n" in request.text else 3) - (request.model == "harsh")
    return Say(verdict(**dict.fromkeys(re.findall(r'^- "(\w+)", scored', request.text, re.MULTILINE), mark)))


def run(agents: str, *flags: str) -> int:
    return main(["eval", "run", "--scenarios", "own", "--agents", agents, *flags])


def report(*flags: str) -> dict:
    assert main(["eval", "report", "--json", "-o", "report.json", *flags]) == 0
    return json.loads(Path("report.json").read_text())


def saved() -> Results:
    return load_results(RESULTS)
