"""The real process, on a real terminal."""

import os
import re
import shlex
import subprocess
import sys
import time
from pathlib import Path

import pytest

from bot.terminal.output import console, rendered
from bot.text.cards import Card
from tests.fakes.model import calls, says, stalls
from tests.support import ROOT, need


class Screen:
    def tmux(self, *arguments):
        command = [need("tmux", install="apt-get install tmux"), "-u", "-S", "tmux", "-f", os.devnull, *arguments]
        environment = os.environ | {"PYTHONPATH": str(ROOT), "PYTHONUTF8": "1"}
        return subprocess.run(command, env=environment, check=True, capture_output=True, encoding="utf-8").stdout

    def start(self, command):
        line = f"{shlex.quote(sys.executable)} -m bot {command}; echo status $?; sleep 100"
        self.tmux("new-session", "-d", "-x", "100", "-y", "20", "sh", "-c", f"trap true INT; {line}")

    def press(self, *keys):
        self.tmux("send-keys", *keys)

    def wait_for(self, pattern):
        deadline = time.monotonic() + 90
        while not re.search(pattern, text := self.tmux("capture-pane", "-p", "-S", "-").rstrip()):
            assert time.monotonic() < deadline, f"{pattern} never showed:\n{text}"
            time.sleep(0.05)
        return text

    def enter(self, line):
        self.wait_for(r"\n>$")
        self.press(line, "Enter")


@pytest.fixture
def screen():
    screen = Screen()
    yield screen
    if Path("tmux").exists():
        screen.tmux("kill-server")


def test_a_chat_streams_stops_and_remembers_its_lines(screen, model):
    long = "".join(f"- **point** {n}\n" for n in range(50))
    served = model([stalls(long), calls(("read_evidence", {"id": "E9"})), says("Nothing [E1]."), says("Again.")])
    screen.start("chat")
    screen.enter("tell me all")
    screen.wait_for(r"• point 49\n. Thinking…")
    screen.press("C-c")
    assert screen.wait_for("Stopped").count("• point 7\n") == 1
    screen.wait_for(r"\n>$")
    screen.press("half a line", "C-c")
    screen.enter("为什么 password=hunter2hunter2")
    screen.wait_for(r"✗ E1 read_evidence E9 \(.* s\)\n\nNothing \[E1\]\.\n\n>$")
    screen.press("Up")
    screen.wait_for(r"\n> 为什么 \S+$")
    screen.press("Enter")
    screen.wait_for(r"Again\.\n\n>$")
    screen.press("/evi", "Tab")
    screen.wait_for("> /evidence$")
    screen.press("C-u", "C-d")
    assert "Thinking" not in screen.wait_for("status 0")
    assert "为什么" in served.requests[-1]["messages"][-1]["content"]
    history = Path("data/chat_history").read_text("utf-8")
    assert "tell me all" in history
    assert "hunter2" not in history


def test_only_a_fresh_yes_approves_and_ctrl_c_leaves_the_outcome_unknown(screen, model, actions):
    model([calls(("restart_service", {"service": "cart"})), says("Proposed."), calls(("stall", {})), says("Too.")])
    screen.start("chat")
    screen.wait_for(r"\n>$")
    screen.press("fix it", "Enter", "y", "Enter")
    screen.wait_for(r"(?s)mkdir restarted-cart.*for later:$")
    assert not Path("restarted-cart").exists()
    screen.press("y", "Enter")
    screen.wait_for("Approved by terminal, and done")
    assert Path("restarted-cart").exists()

    screen.enter("and the other")
    screen.wait_for(r"(?s)Proposal 2.*for later:$")
    screen.press("y", "Enter")
    while not Path("begun").exists():
        screen.wait_for("Working on proposal 2")
    screen.press("C-c")
    screen.wait_for(r"(?s)outcome unknown.*\n>$")


def test_ask_names_the_running_tool_and_ends_at_ctrl_c(screen, model):
    model([calls(("sub_agent", {"task": "dig deep"})), stalls()])
    screen.start("ask why")
    screen.wait_for("Running sub_agent dig deep…")
    screen.press("C-c")
    assert screen.wait_for("status").splitlines() == ["Stopped.", "status 130"]


def test_drawing_loses_no_words_and_decodes_no_escape(capsys):
    console().print(rendered(Card("pod <none> is <b>down</b>\nnext &#27;[2J", "a \x1b[31mnote")))
    lines = [line.rstrip() for line in capsys.readouterr().out.splitlines()]
    assert lines[0] == "pod <none> is <b>down</b>"
    assert lines[1].startswith("next ")
    assert "\x1b" not in lines[1]
    assert lines[2] == "a note"
