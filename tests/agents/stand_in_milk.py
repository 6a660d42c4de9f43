#!/usr/bin/env python3
"""A stand-in for milk's TUI that keeps its file format. It echoes each prompt, with synthetic counts."""

import json
import os
import sys
import time
import tty
from pathlib import Path

PROMPT = "\N{HEAVY RIGHT-POINTING ANGLE QUOTATION MARK ORNAMENT} "
PASTE_START, PASTE_END = b"\x1b[200~", b"\x1b[201~"
SESSIONS = Path.home() / ".milk" / "sessions"

session = {"state": "ROUTING", "history": [], "tokens": {}}


def show(text):
    print(text.replace("\n", "\r\n"), end="", flush=True)


def read_prompt():
    typed = b""
    while not (typed.endswith(b"\r") and typed.count(PASTE_START) == typed.count(PASTE_END)):
        typed += os.read(0, 4096)
        if typed.endswith(PASTE_END):
            show(typed.removeprefix(PASTE_START).removesuffix(PASTE_END).decode())
    return typed[:-1].replace(PASTE_START, b"").replace(PASTE_END, b"").decode()


def save(state):
    session["state"] = state
    text = json.dumps(session)
    with (SESSIONS / "s1.json").open("w") as file:
        file.write(text[: len(text) // 2])
        file.flush()
        time.sleep(0.1)
        file.write(text[len(text) // 2 :])


def reply(agent, content, tool_calls=()):
    session["history"].append(
        {"role": "assistant", "agent": agent, "content": content, "tool_calls": tool_calls}
    )
    blank = {"model": f"{agent}-model", "agent": agent}
    counts = session["tokens"].setdefault(f"{agent}-model/{agent}", blank)
    for name, count in {"prompt": 10, "completion": 4, "cache_read": 100, "cache_creation": 30}.items():
        counts[name] = counts.get(name, 0) + count


def answer(prompt, agent):
    if prompt.strip().startswith(("!", "/")):
        Path("ran-as-a-command").touch()
        return
    session["history"].append({"role": "user", "content": prompt})
    save("LOCAL")
    if prompt == "crash":
        sys.exit("error: 401 Unauthorized")
    if prompt == "escalate":
        reply(agent, "Too hard for me.")
        save("ROUTING")
        save("ESCALATION")
        reply("escalation", "Solved.")
        return save("ESCALATION_WAITING")
    Path("solution.py").write_text("def double(n):\n    return 2 * n\n")
    reply(agent, "", [{"id": "c1", "name": "write_file", "arguments": '{"path": "solution.py"}'}])
    save("LOCAL")
    reply(agent, f"Got: {prompt}")
    save("ROUTING")


if "--version" in sys.argv:
    print("milk 0.0.1-stand-in")
    sys.exit()
assert "--new" in sys.argv
SESSIONS.mkdir(parents=True, exist_ok=True)
(SESSIONS / "index.json").write_text(json.dumps({os.getcwd(): [{"id": "s1", "name": "", "last_used": ""}]}))
tty.setraw(0)
while True:
    show(f"\x1b[?2004h\n{PROMPT}")
    answer(read_prompt(), sys.argv[sys.argv.index("--agent") + 1] if "--agent" in sys.argv else "primary")
