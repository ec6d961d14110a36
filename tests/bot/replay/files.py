"""Exported files, as tests make and read them."""

import gzip
import json

from bot.triage.replay.exporting import export
from bot.triage.replay.reading import parsed
from bot.triage.replay.replaying import replay
from tests.support import ROOT

FIXTURES = ROOT / "tests/bot/replay/version-1"


def fixture(name):
    return json.loads((FIXTURES / f"{name}.json").read_bytes())


def recording_of(document):
    return parsed(json.dumps(document).encode())


async def exported(bot, turn=None, **options):
    return (await export(bot.store, await bot.incident(), turn, **options)).content


async def stored(bot):
    incident = await bot.incident()
    return gzip.decompress((await bot.store.observations.get(incident.id, incident.round)).content)


def but_for_its_footnote(report):
    return report.model_dump(exclude={"footnote"})


async def assert_replays(content, report):
    assert but_for_its_footnote(await replay(parsed(content))) == but_for_its_footnote(report)
