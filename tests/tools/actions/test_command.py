import asyncio
import json
import shlex
import sys
from pathlib import Path

import psutil
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from engine.budget import Budget, Limits
from engine.context import Plan
from engine.executor import Executor
from engine.result import ToolError
from engine.scratch import scratch_context
from tests.support import eventually
from tests.tools.actions.declaring import FREE_TEXT, approve, declare, propose, refusal
from tools.actions.command import Command
from tools.actions.step import MAX_OUTPUT_BYTES

STUBBORN_FAMILY = ["sh", "-c", "trap '' TERM; sleep 100 & echo $! > pid; echo begun; wait"]


def python(code, *words):
    return [sys.executable, "-c", code, *words]


def gone(pid):
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


async def test_it_runs_only_once_approved():
    tools = declare(command=["touch", "{value}"], parameters=FREE_TEXT, risk="A file", undo="Remove it")
    proposal = await propose(tools, value="a b")
    assert proposal.plan == Plan("Act", "touch 'a b'", "A file", "Remove it", ("U1",))
    assert not Path("a b").exists()
    evidence = await Executor(lambda: tools).carry_out(proposal, scratch_context())
    assert (evidence.status, evidence.query) == ("ok", "touch 'a b'")
    assert Path("a b").exists()


async def test_it_does_not_run_if_the_config_changed_since_it_was_shown():
    proposal = await propose(declare(command=["touch", "one"]))
    evidence = await Executor(lambda: declare(command=["touch", "two"])).carry_out(proposal, scratch_context())
    assert evidence.code == "ERR_CHANGED"
    assert not Path("two").exists()


async def test_a_value_stays_one_argument_and_other_braces_stay_text():
    value = "a b; $(touch x) {value} '"
    command = python("import sys, json; print(json.dumps(sys.argv[1:]))", "{value}", "{.items}", "{{value}}")
    evidence = await approve(declare(command=command, parameters=FREE_TEXT), value=value)
    assert json.loads(evidence.text.splitlines()[1]) == [value, "{.items}", "{value}"]


@given(st.text(min_size=1))
def test_what_is_shown_reads_back_as_the_same_arguments(value):
    try:
        command = Command(["run", "{value}", "--to={value}"], {}, {"value": value})
    except ToolError:
        assume(False)
    assert shlex.split(command.exactly) == ["run", value, f"--to={value}"]
    assert not value.startswith("-")


@pytest.mark.parametrize(
    ("command", "value", "why"),
    [
        (["ls", "{value}"], "--all", "would be a flag"),
        (["ls", "cache/{value}"], "a/../../b", "cannot be . or .."),
        (["ls", "cache/{value}"], ".", "cannot be . or .."),
        (["/bin/sh", "-c", "ls {value}"], "a; date", "goes through a shell"),
        (["ssh", "web", "ls {value}"], "-R", "would be a flag"),
    ],
)
async def test_a_value_cannot_change_the_commands_shape(command, value, why):
    assert why in await refusal(declare(command=command, parameters=FREE_TEXT), value=value)


async def test_it_gets_its_own_variables_and_not_the_bots(monkeypatch):
    monkeypatch.setenv("SLACK_BOT_TOKEN", "ours")
    monkeypatch.setenv("ORDERS_URL", "ours")
    tools = declare(command=["env"], env={"REGION": "eu west", "DEPLOY_AUTH": "correct-horse-battery"})
    evidence = await approve(tools)
    assert evidence.query == "REGION='eu west' DEPLOY_AUTH='[redacted]' env"
    assert {"REGION=eu west", "DEPLOY_AUTH=[redacted]"} <= set(evidence.text.splitlines())
    assert "SLACK_BOT_TOKEN" not in evidence.text
    assert "ORDERS_URL" not in evidence.text


async def test_a_value_under_a_mask_is_still_shown():
    proposal = await propose(declare(command=["rotate", "--secret", "{value}"], parameters=FREE_TEXT), value="db-main")
    assert proposal.plan.exactly == "rotate --secret [redacted]\n\nChosen: value is 'db-main'"


async def test_a_failure_keeps_the_end_of_long_output():
    evidence = await approve(declare(command=python("print('line\\n' * 10**6, flush=True); exit('disk full')")))
    assert evidence.code == "ERR_FAILED"
    assert "exited with status 1.\n[the end of 5,000,011 bytes of output]\nline\n" in evidence.text
    assert evidence.text.endswith("disk full")
    assert len(evidence.text) < MAX_OUTPUT_BYTES + 300


async def test_a_missing_program_says_that_nothing_ran():
    evidence = await approve(declare(command=["no-such-program"]))
    assert evidence.text == "Nothing ran: cannot start no-such-program: No such file or directory."


@pytest.mark.parametrize(("timeout", "budget"), [(1, 300), (300, 6.5)])
async def test_running_out_of_time_ends_the_whole_group_with_the_outcome_unknown(timeout, budget):
    context = scratch_context(budget=Budget(Limits(seconds=budget)))
    evidence = await approve(declare(command=STUBBORN_FAMILY, timeout=timeout), context)
    assert evidence.code == "ERR_OUTCOME_UNKNOWN"
    assert evidence.text.endswith("begun")
    await eventually(lambda: gone(int(Path("pid").read_text())))


async def test_cancelling_ends_the_whole_group():
    running = asyncio.create_task(approve(declare(command=STUBBORN_FAMILY)))
    pid = int(await eventually(lambda: Path("pid").exists() and Path("pid").read_text()))
    running.cancel()
    with pytest.raises(asyncio.CancelledError):
        await running
    await eventually(lambda: gone(pid))


async def test_a_command_killed_by_a_signal_has_an_unknown_outcome():
    evidence = await approve(declare(command=["sh", "-c", "kill -9 $$"]))
    assert evidence.code == "ERR_OUTCOME_UNKNOWN"
    assert "signal 9" in evidence.text


async def test_a_daemon_that_it_starts_is_neither_waited_for_nor_ended():
    evidence = await approve(declare(command=["sh", "-c", "sleep 100 & echo $!"]))
    daemon = psutil.Process(int(evidence.text.splitlines()[1]))
    assert not gone(daemon.pid)
    daemon.kill()
    assert evidence.status == "ok"
