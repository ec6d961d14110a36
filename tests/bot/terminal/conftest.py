"""The command line in this process, which spares each test a start of its own, and servers beside it."""

import json
import logging
import os
import sys
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

import pytest
import structlog
from anyio.from_thread import start_blocking_portal

from bot.cli import app
from tests.fakes.model import fake_model

RESTART = """
actions:
  restart_service:
    description: Restart one service
    command: [mkdir, "restarted-{service}"]
    parameters: {service: {choices: [cart, payments]}}
    approvers: [terminal]
    when: {alert: HighErrors, arguments: {service: cart}}
  wipe:
    description: Wipe the cache
    command: [mkdir, wiped]
    approvers: [U012ABCDEF]
  stall:
    description: Take a long time
    command: [sh, -c, "mkdir begun; sleep 100"]
    approvers: [terminal]
"""


@dataclass
class Ran:
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


@pytest.fixture
def pulseagent(capsys, monkeypatch):
    """`stdin` is text, bytes, or a file descriptor."""
    monkeypatch.setattr(logging.root, "handlers", [])

    def run(*arguments, stdin=b"", **variables):
        if not isinstance(stdin, int):
            Path(".stdin").write_bytes(stdin.encode() if isinstance(stdin, str) else stdin)
            stdin = os.open(".stdin", os.O_RDONLY)
        with os.fdopen(stdin) as given, pytest.MonkeyPatch.context() as patch:
            patch.setattr(sys, "stdin", given)
            for name, value in variables.items():
                patch.setenv(name, str(value))
            with pytest.raises(SystemExit) as ended:
                app(list(map(str, arguments)), prog_name="pulseagent")
        return Ran(ended.value.code, *capsys.readouterr())

    yield run
    structlog.reset_defaults()
    logging.captureWarnings(False)


@pytest.fixture
def beside():
    """Enters an async context on a loop of its own, since each command runs one too."""
    with start_blocking_portal() as portal, ExitStack() as stack:
        yield lambda context: stack.enter_context(portal.wrap_async_context_manager(context))


@pytest.fixture
def model(beside, monkeypatch):
    def start(script, **options):
        served = beside(fake_model(script, **options))
        monkeypatch.setenv("OPENAI_BASE_URL", served.url)
        monkeypatch.setenv("OPENAI_MODEL", served.name)
        return served

    return start


@pytest.fixture
def actions():
    Path("pulseagent.yaml").write_text(RESTART)
