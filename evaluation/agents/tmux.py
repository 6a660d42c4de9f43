"""A terminal program in a tmux server of its own.

The server runs outside the sandbox and the program inside it, because whoever reaches either end of tmux's
socket can run commands at the other.
"""

import os
import re
import shlex
import shutil
import unicodedata
from collections.abc import Sequence
from contextlib import ExitStack

from evaluation.agents.deadline import Deadline
from evaluation.agents.enclosure import Enclosure
from evaluation.agents.excerpts import Excerpt
from evaluation.agents.failures import AgentFailure
from evaluation.agents.processes import KeptProcess
from evaluation.agents.records import ErrorKind

_SESSION = "agent"
_SETTINGS = """
set -g remain-on-exit on
set -g status off
set -g update-environment ""
set -g escape-time 0
"""
# Wide, because a key that the program wraps over two lines would escape redaction.
_COLUMNS, _ROWS = 500, 60
_PIECE = 200  # a longer paste is shown, and sent, as an attachment
_ECHO_SECONDS = 3
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def typeable(prompt: str, command: re.Pattern[str]) -> str:
    """Without control characters, which are keys, and behind a backslash if it looks like a `command`."""
    text = _CONTROL.sub("", re.sub(r"\r\n?", "\n", prompt)).rstrip()
    # The programs drop blank and invisible characters before they look for a command.
    visible = "".join(letter for letter in text if unicodedata.category(letter) != "Cf").strip()
    if not visible:
        raise AgentFailure(ErrorKind.CONFIGURATION, "An empty prompt cannot be typed.")
    return f"\\{text}" if command.match(visible) else text


class Terminal:
    def __init__(self, enclosure: Enclosure) -> None:
        self._enclosure = enclosure
        self._held = ExitStack()
        self._server: KeptProcess | None = None

    @property
    def is_open(self) -> bool:
        return self._server is not None

    def open(self, command: Sequence[str], deadline: Deadline) -> None:
        import libtmux  # only two adapters need it

        enclosure, tmux = self._enclosure, shutil.which("tmux")
        if not tmux:
            raise AgentFailure(ErrorKind.MISSING_CLI, "tmux is not installed. Install the package tmux.")
        settings, launcher = enclosure.root / "tmux.conf", enclosure.root / "launch"
        settings.write_text(_SETTINGS)
        # tmux limits the length of a command, and gives a pane the PATH of its client.
        own = [
            "-u",
            "TMUX",
            "-u",
            "TMUX_PANE",
            *(f"{name}={enclosure.environment[name]}" for name in ("PATH", "SHELL")),
        ]
        launcher.write_text(f"exec {shlex.join(['/usr/bin/env', *own, *enclosure.wrap(command)])}\n")
        # A socket's path holds 107 bytes, which a deep TMPDIR would pass.
        folder = os.open(enclosure.root, os.O_PATH)
        self._held.callback(os.close, folder)
        socket = f"/proc/{os.getpid()}/fd/{folder}/tmux"
        self._tmux = libtmux.Server(socket_path=socket)
        output = Excerpt(4096)
        server = self._server = KeptProcess(
            [tmux, "-D", "-u", "-S", socket, "-f", str(settings)],
            folder=enclosure.workspace,
            environment=enclosure.environment,
            stdout=output.add,
            stderr=output.add,
            remove_if_abandoned=enclosure.root,
        )
        # Not new-session yet: with no server listening, it would start one that nobody keeps.
        listening = deadline.wait_for(lambda: not server.running or self._tmux.is_alive())
        if not listening or not server.running:
            server.end()
            raise AgentFailure(ErrorKind.CRASH, f"tmux (3.2 or newer) did not start. {output.text()}")
        size = ["-x", str(_COLUMNS), "-y", str(_ROWS)]
        self._ask(
            "new-session",
            "-d",
            "-s",
            _SESSION,
            *size,
            "-c",
            str(enclosure.workspace),
            "/bin/sh",
            str(launcher),
        )

    def screen(self) -> str:
        lines = self._ask("capture-pane", "-p", "-J", "-S", "-20", "-t", _SESSION)
        return "\n".join(line.rstrip() for line in lines if line.strip())

    def has_exited(self) -> bool:
        return self._ask("display-message", "-p", "-t", _SESSION, "#{pane_dead}") == ["1"]

    def type(self, text: str, newline: str) -> None:
        """Enter `text` without sending it. `newline` is the key that starts another line."""
        for number, line in enumerate(text.split("\n")):
            if number:
                self.press(newline)
            for start in range(0, len(line), _PIECE):
                self.paste(line[start : start + _PIECE])

    def paste(self, text: str) -> None:
        # Through a file, since tmux would read an argument that ends in ";" as the end of a command.
        piece = self._enclosure.root / "paste"
        piece.write_bytes(text.encode(errors="replace"))
        self._ask("load-buffer", str(piece), ";", "paste-buffer", "-p", "-r", "-d", "-t", _SESSION)

    def await_echo(self, text: str, deadline: Deadline) -> None:
        """An Enter that comes with a paste may be taken for part of it. Some programs never show a paste."""
        ending, patience = "".join(text.split())[-12:], Deadline(_ECHO_SECONDS)
        deadline.wait_for(lambda: ending in "".join(self.screen().split()) or patience.reached())

    def press(self, key: str) -> None:
        self._ask("send-keys", "-t", _SESSION, key)

    def close(self) -> None:
        if self._server:
            self._server.end()
            self._server = None
        self._held.close()

    def _ask(self, *command: str) -> list[str]:
        answer = self._tmux.cmd(*command)
        if answer.returncode:
            raise AgentFailure(ErrorKind.CRASH, f"tmux failed at {command[0]}: {' '.join(answer.stderr)}")
        return answer.stdout
