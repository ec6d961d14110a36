"""`pulseagent checkup`: what is at fault now, what soon will be, and what it cannot see."""

from bot.commands.checkup import checkup_markdown
from bot.settings import Settings
from bot.terminal.output import print_json, show
from bot.terminal.triage import time_of
from bot.terminal.workbench import open_workbench
from bot.text.cards import Card
from engine.language import Language
from tools.diagnosis.checkup.findings import Ahead, Checkup, Present
from tools.diagnosis.checkup.run import checkup
from tools.window import stamp


async def run_checkup(settings: Settings, *, at: str | None, whole: bool, as_json: bool) -> int:
    """Finding a fault is no failure. Seeing nothing at all is."""
    moment = None if at is None else time_of(at)
    async with open_workbench(settings, asker="terminal") as (toolbox, context):
        await toolbox.ready()
        found = await checkup(toolbox.analyst.diagnoser, context, moment)
    if as_json:
        print_json(checkup_json(found, context.language))
    else:
        show(Card(checkup_markdown(found, context.language, whole=whole)))
    return 0 if found.components or found.ahead else 1


def checkup_json(found: Checkup, language: Language) -> dict[str, object]:
    def trouble(each: Present | Ahead) -> dict[str, object]:
        fault = {"kind": each.kind, "summary": each.summary(language)}
        return {"key": each.key, "service": each.service, "fault": fault, "next_step": each.step(language)}

    return {
        "at": stamp(found.at),
        "faults": [trouble(each) | {"affected": each.affected} for each in found.faults],
        "ahead": [
            trouble(each) | {"due": stamp(each.due), "urgent": each.is_urgent, "query": each.query}
            for each in found.ahead
        ],
        "blind_spots": [
            # With its instruction as a comment, so that the whole can be pasted.
            {
                "key": each.key,
                "service": each.service,
                "what": each.what(language),
                "mend": f"# {each.how(language)}\n{each.paste}",
            }
            for each in found.blind_spots
        ],
        "not_checked": found.not_checked,
    }
