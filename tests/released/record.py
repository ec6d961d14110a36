"""Records a store and notes in today's format, with something in every table and work still queued.

    python -m tests.released.record

The folder is named for the newest migration. Write its `config.yaml` by hand, with every key that is new.
"""

import asyncio
import contextlib
import json
import shutil
import sqlite3
import tempfile
from datetime import UTC, datetime
from pathlib import Path

from bot.app import open_app
from bot.conversations.question import Question
from bot.logging import configure_logging
from bot.store.migrate import revisions
from bot.store.sessions import Session
from bot.triage.webhook import parse_webhook
from tests.bot.harness import ADA, alert, resolved, webhook, write_outage
from tests.bot.slack.harness import SPEED, running_bot, settings_for
from tests.fakes.model import calls, says, tool_names
from tests.fakes.slack import ALICE, fake_slack
from tests.support import eventually, free_port
from tools.change import Change

RESTART = {
    "description": "Restart one service",
    "command": ["touch", "restarted-{service}"],
    "parameters": {"service": {"choices": ["payments", "cart"]}},
    "approvers": [ALICE],
    "when": {"arguments": {"service": "{suspect}"}},
}
CONFIG = {"actions": {"restart": RESTART}, "triage": {"fix_holds_for": "1s", "join_within": "1s"}}
SETTINGS = {"PULSE_DATA_DIR": "data", "PULSE_MEMORY_DIR": "notes", "LOG_FILES": "logs/*.log", "MAX_CONTEXT_LENGTH": 4}


def model(body):
    if "submit_report" in tool_names(body):
        service = "cart" if "CartErrors" in str(body) else "payments"
        report = {"summary": f"{service} is failing.", "cause": f"It began in {service}.", "service": service}
        claims = [{"text": f"{service} logs errors.", "evidence": ["E2"]}]
        return calls(("submit_report", report | {"confidence": "medium", "claims": claims, "next_steps": ["Restart"]}))
    if body.get("tools") and body["messages"][-1]["content"].endswith("and now?"):
        return calls(("search_logs", {}))
    return says("The pool is full. 连接池已满。")


async def hear(app, *alerts):
    await app.alerts.accept(parse_webhook(json.dumps(webhook(*alerts)).encode()))


async def shift(slack):
    def card(button):
        return eventually(lambda: next((each for each in slack.messages if button in each.buttons), None))

    async with running_bot(slack, model, **SETTINGS) as bot:
        await hear(bot.app, firing := alert(service="storefront"))
        await slack.press(await card("Approve"), "Approve", user=ALICE)
        await eventually(Path("restarted-payments").exists)
        await bot.sent()
        Path("logs/payments.log").write_text("")
        await hear(bot.app, resolved(firing))
        await eventually(lambda: "Remembered in" in slack.said_in(slack.threads()[0][0]))

        thread = await slack.mention("what is wrong?", files={"notes.txt": b"The pool holds 20 connections."})
        for words in ("and now?", "现在呢？"):
            await bot.idle(slack)
            await slack.mention(words, thread=thread)
        await slack.command("persona minimal")
        await bot.store.changes.add(Change("search", "Deployed v42", datetime.now(UTC)))

        shutil.rmtree("logs")
        write_outage("cart", "cannot reach redis", ("basket",))
        await hear(bot.app, alert("CartErrors", service="basket"))
        await card("Approve")
        await bot.idle(slack)

    settings = settings_for(slack, **SETTINGS, OPENAI_BASE_URL=f"http://127.0.0.1:{free_port()}", OPENAI_MODEL="any")
    async with open_app(settings) as app:  # with no worker, so these stay in the queue
        await hear(app, alert("DiskFull", service="archive"))
        session = await app.store.sessions.open(Session("unanswered", "web"))
        await app.conversations.submit(session, Question("Is the disk full?", ADA), "1")


async def record():
    Path("pulseagent.yaml").write_text(json.dumps(CONFIG))
    Path("notes").mkdir()
    write_outage()
    async with fake_slack(speed=SPEED) as slack:
        await shift(slack)


if __name__ == "__main__":
    target = Path(__file__).resolve().parent / revisions()[-1]
    with tempfile.TemporaryDirectory() as scratch, contextlib.chdir(scratch), configure_logging("warning", None):
        asyncio.run(record())
        shutil.copytree("notes", target / "notes", ignore=shutil.ignore_patterns(".*"))  # refuses to record twice
        with contextlib.closing(sqlite3.connect("data/pulseagent.db")) as store:
            (target / "store.sql").write_text("\n".join(store.iterdump()) + "\n", "utf-8")
