"""Triages outages with a real, weak model under llama.cpp's server: `python -m benchmarks.real_model FILE.gguf`.

It prints each call that the model makes, and the report with and without it.
It fails if the model costs a report the culprit or the fault that code found.
"""

import argparse
import asyncio
import logging
import os
import sys
import tempfile
import time
import urllib.request
from contextlib import contextmanager, suppress
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path

import structlog

from bot.incidents.webhook import Alert
from bot.settings import load_settings
from bot.terminal.workbench import open_workbench
from bot.triage.analysis.case import Case
from engine.budget import Budget, Limits
from engine.events import ToolFinished, ToolStarted
from engine.messages import Message
from engine.model import ContextOverflow, Request
from engine.text import clip, one_line
from tests.bot.harness import write_outage
from tests.support import free_port, running
from tools.diagnosis.types import Symptom

WINDOW = 8192
PATIENCE = 1800  # seconds, for one thread of a busy machine
OUTAGES = {
    "pool": ("payments", "connection pool exhausted"),
    "disk": ("ledger", "could not write the journal: no space left on device"),
    "release": ("cart", "KeyError: currency"),
}


@contextmanager
def llama_server(program, weights, log):
    port = free_port()
    command = [program, "--model", weights, "--port", str(port), "--ctx-size", str(WINDOW), "--parallel", "1"]
    command += ["--threads", "1", "--temp", "0", "--n-predict", "400", "--timeout", str(PATIENCE), "--jinja"]
    command += ["--chat-template-file", str(Path(__file__).with_name("tools.jinja"))]
    with running(command, log) as server:
        for _ in range(PATIENCE):
            assert server.poll() is None, log.read_text()[-2000:]
            with suppress(OSError), urllib.request.urlopen(f"http://127.0.0.1:{port}/health", timeout=5):
                break
            time.sleep(1)
        yield {"openai_base_url": f"http://127.0.0.1:{port}/v1", "openai_model": Path(weights).stem}


def show_call(event):
    match event:
        case ToolStarted():
            print(f"  calls {event.tool} {one_line(event.arguments)}")
        case ToolFinished():
            print(f"    {event.evidence.status}: {clip(one_line(event.evidence.text), 600)}")


def show_report(report):
    verified = sum(claim.verified for claim in report.claims)
    print(f"  by {report.written_by}: {report.service}, {report.kind}, {report.confidence}. {report.footnote}")
    print(f"    {report.summary}\n    {verified} of {len(report.claims)} claims verified. Steps: {report.next_steps}")


async def overflow(model):
    try:
        await model.complete(Request("", [Message("user", "one two " * WINDOW)]))
    except ContextOverflow as error:
        return str(error)
    raise AssertionError("the server took twice its window")


async def is_no_worse(served, may_dig):
    labels, now = {"alertname": "HighErrorRate", "service": "storefront"}, datetime.now(UTC)
    case = Case(labels["alertname"], Symptom(now, labels), [Alert(labels=labels, starts_at=now)])
    patient = {"pulse_model_silence": PATIENCE, "pulse_context_tokens": WINDOW}
    settings = load_settings(served | patient | {"log_files": "logs/*.log", "pulse_data_dir": "data"})
    async with open_workbench(settings, asker=None) as (toolbox, context):
        analyst, agent = toolbox.analyst, toolbox.analyst.agent
        diagnosis, draft = await analyst.examine(case, context)
        show_report(draft)
        print(f"  overflow: {await overflow(agent.model)}")
        analyst = replace(analyst, agent=replace(agent, executor=agent.executor.only(lambda tool: may_dig)))
        context = replace(context, emit=show_call, budget=Budget(Limits(steps=4, seconds=PATIENCE)))
        report = await analyst.explain(case, diagnosis, draft, context)
    show_report(report)
    return (report.service, report.kind) == (draft.service, draft.kind)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("weights", type=os.path.abspath)
    parser.add_argument("--server", default="llama-server")
    parser.add_argument("--only", nargs="+", choices=OUTAGES, default=list(OUTAGES))
    parser.add_argument("--dig", action="store_true", help="offer every tool, and not only submit_report")
    given = parser.parse_args()
    structlog.configure(wrapper_class=structlog.make_filtering_bound_logger(logging.WARNING))
    worse = []
    with (
        tempfile.TemporaryDirectory() as scratch,
        llama_server(given.server, given.weights, Path(scratch, "server.log")) as served,
    ):
        for name in given.only:
            print(name)
            os.chdir(tempfile.mkdtemp(dir=scratch))
            write_outage(*OUTAGES[name])
            if not asyncio.run(is_no_worse(served, given.dig)):
                worse.append(name)
    sys.exit(f"The model made these worse: {', '.join(worse)}" if worse else 0)
