import asyncio
import json
from contextlib import asynccontextmanager

import pytest

from tests.bot.slack.harness import running_bot
from tests.fakes.model import calls, says
from tests.fakes.slack import ALICE, BOB
from tests.support import eventually


@asynccontextmanager
async def proposal(slack, tmp_path, approver):
    """The bot, and its card for an action that adds a line to the file `ran`."""
    action = {
        "description": "Restart cart",
        "command": ["sh", "-c", f"echo >> {tmp_path}/ran"],
        "approvers": [approver],
    }
    (tmp_path / "pulseagent.yaml").write_text(json.dumps({"actions": {"restart_cart": action}}))
    slack.groups["S0SRE"] = "sre", [ALICE]

    def script(body):
        is_asked = body.get("tools") and body["messages"][-1]["role"] == "user"
        return calls(("restart_cart", {})) if is_asked else says("Proposed.")

    async with running_bot(slack, script) as bot:
        question = await slack.mention("restart cart")
        await bot.idle(slack)
        yield bot, next(reply for reply in slack.replies(question) if reply.buttons)


@pytest.mark.parametrize("approver", [ALICE, "S0SRE", "@sre"])
async def test_only_an_approver_counts_and_two_clicks_act_once(slack, tmp_path, approver):
    async with proposal(slack, tmp_path, approver) as (bot, card):
        await slack.press(card, "Approve", user=BOB)
        await bot.idle(slack)
        [refusal] = slack.private
        assert (refusal.only_for, refusal.thread, card.buttons) == (BOB, card.thread, ["Approve", "Reject"])
        await asyncio.gather(slack.press(card, "Approve"), slack.press(card, "Approve"))
        await eventually(lambda: (tmp_path / "ran").exists() and not card.buttons)
        await bot.idle(slack)
    assert (tmp_path / "ran").read_text() == "\n"


async def test_nobody_is_in_a_group_that_cannot_be_read(slack, tmp_path):
    slack.scopes.remove("usergroups:read")
    async with proposal(slack, tmp_path, "S0SRE") as (bot, card):
        await slack.press(card, "Approve")
        await bot.idle(slack)
    assert [refusal.only_for for refusal in slack.private] == [ALICE]
    assert card.buttons


async def test_a_button_that_asks_opens_a_modal_and_sends_the_answer(slack, bot):
    await slack.command("investigate payments")
    [report] = await eventually(lambda: [message for message in slack.messages if "Right" in message.buttons])
    assert await slack.press(report, "Wrong, it was…", answer="DNS, with password=hunter22")
    await eventually(lambda: "DNS" in slack.said_in(slack.thread(report)[0]))
    assert (await bot.store.incidents.get(1)).correction == "DNS, with password=[redacted]"
