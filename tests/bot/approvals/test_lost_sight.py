"""An action whose process is out of reach."""

import sys
from pathlib import Path

from sqlalchemy import text

from tests.bot.harness import alert, restart_action, restarts, running_bot, write_outage
from tests.support import eventually

WAITS = "import os, time\nopen('restarts', 'a').write('once ')\nwhile not os.path.exists('go'): time.sleep(0.1)"
RULE = {"alert": "HighErrorRate", "at_most": 9}
CONFIG = {
    "actions": {"restart": restart_action(command=[sys.executable, "-c", WAITS, "{service}"], auto_approve=[RULE])}
}


async def begin_an_action(bot):
    await bot.post(alert(service="storefront"), wait=False)
    await eventually(restarts)


async def test_a_rule_stops_after_an_outcome_that_is_unknown():
    write_outage()
    async with running_bot(CONFIG) as bot:
        await begin_an_action(bot)
    async with running_bot(CONFIG) as bot:
        await bot.says("proposal:1", "outcome unknown")
        assert "rule_stopped" in [entry.event for entry in await bot.store.audit.recent()]
    assert restarts() == ["once"]


async def test_a_replica_that_was_taken_for_dead_still_says_how_its_action_ended():
    write_outage()
    async with running_bot(CONFIG) as cut_off:
        await begin_an_action(cut_off)
        async with running_bot(CONFIG) as other:
            await other.store.database.write(text("UPDATE jobs SET owner = 'lost', due_at = 0 WHERE kind = 'act'"))
            await other.says("proposal:1", "outcome unknown")
            Path("go").touch()
            await other.says("watch:1", "and done")
            await other.says("watch:1", "Watching")
    assert restarts() == ["once"]
