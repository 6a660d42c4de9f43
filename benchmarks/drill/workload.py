"""The drill's synthetic suite, agents and uploads. Each scores the same on a task every time."""

import io
import math
import shlex
import shutil
from pathlib import Path

from evaluation.agents.configuration import AgentConfiguration
from evaluation.locations import PACKAGES
from runs.configurations import save_configuration
from runs.launches import MAX_REPETITIONS
from tests.support.suites import write_task
from tests.support.zips import zipped

TASKS = [f"t{number:02}" for number in range(12)]
IN_TMUX = "typed into"
_BODIES = ("n + n", "n * n", "0")  # which pass both tests, one, and none
_LEAST_AGENTS = 4


def write_suite(root: Path) -> Path:
    for number, key in enumerate(TASKS):
        write_task(root, key, weight=1 + number % 2, files={"data/number": str(number)})
    return root


def define_agents(trials: int, witness_port: int) -> tuple[list[str], int]:
    """The names of the shell agents, and how many repetitions of each make up `trials`."""
    count = max(_LEAST_AGENTS, math.ceil(trials / (len(TASKS) * MAX_REPETITIONS)))
    names = [f"shell-{number}" for number in range(count)]
    for number, name in enumerate(names):
        options = ("bash", "-ec", _script(name, number, witness_port))
        save_configuration(
            AgentConfiguration(name=name, adapter="command", options=options, variables=("DRILL_MACHINE",))
        )
    save_configuration(AgentConfiguration(name=IN_TMUX, adapter="milk-tui"))
    return names, math.ceil(trials / (len(TASKS) * count))


def install_terminal_agent(home: Path) -> None:
    (home / ".local/bin").mkdir(parents=True)
    shutil.copy(PACKAGES / "tests/agents/stand_in_milk.py", home / ".local/bin/milk")


def work_zip(mark: str) -> io.BytesIO:
    """`mark` makes one of its tasks new to the grade cache."""
    files = {
        f"easy/{key}/solution.py": f"def double(n):\n    return {_BODIES[number % 3]}\n"
        for number, key in enumerate(TASKS)
    }
    files[f"easy/{TASKS[0]}/solution.py"] += f"# {mark}\n"
    file = zipped(files)
    file.name = "work.zip"
    return file


def _script(name: str, offset: int, port: int) -> str:
    """One solution in four is new to the grade cache. Its last act is to tell the witness."""
    return f"""
        read -r nonce </proc/sys/kernel/random/uuid
        bodies=({shlex.join(_BODIES)})
        choice=$(( ($(<data/number) + {offset}) % 3 ))
        echo "def double(n): return ${{bodies[choice]}}" >solution.py
        if [[ $nonce == [0-3]* ]]; then echo "# $nonce" >>solution.py; fi
        sleep 0.$((RANDOM % 10))
        echo "$nonce"
        echo "$nonce {name} $DRILL_MACHINE" >/dev/udp/127.0.0.1/{port}
    """
