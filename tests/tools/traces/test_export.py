"""An incident that traces explain, from its webhook to its file."""

from datetime import UTC, datetime

from bot.triage.replay.reading import parsed
from bot.triage.replay.replaying import replay
from tests.bot.harness import alert, running_bot
from tests.bot.replay.files import assert_replays, exported, stored
from tests.fakes.tempo import FakeTempo
from tests.support import serving
from tests.tools.traces.shop import FAULT, Recorder


def basket_fails(visit, second):
    visit.shop.service, visit.cart.service = "tillpoint", "basketeer"
    visit.cart.resource = {"host.name": "rack-zebra"}
    visit.to_payments.peer = {"url.full": "https://me:hush-in-a-url@acquirer.example.com/x?token=hush-in-a-query"}
    visit.query.name = "SELECT 1 FROM users WHERE name = 'hush-in-a-statement'"
    if second >= FAULT:
        visit.cart.error = "ValueError: bad setting password=hush-in-an-error"
        visit.fail(visit.to_cart, "", 500)


async def test_no_secret_of_a_span_is_kept_and_the_file_replays():
    spans = Recorder().visits(basket_fails, alerted=datetime.now(UTC), seconds=range(-400, -10, 10)).spans
    async with (
        serving(FakeTempo(spans).app) as url,
        running_bot({"sources": {"t": {"type": "tempo", "url": url}}}) as bot,
    ):
        await bot.post(alert("HighErrorRate", service="tillpoint"))
        report, content = (await bot.incident()).report, await exported(bot)
        copy, renamed = await stored(bot), await exported(bot, replace_names=True)

    assert (report.service, report.kind) == ("basketeer", "code.errors")
    assert b"hush" not in content + copy + renamed
    await assert_replays(content, report)
    for name in ("tillpoint", "basketeer", "zebra", "acquirer", "10.0.0.7", url):
        assert (name.encode() in content, name.encode() in renamed.lower()) == (True, False), name
    assert (await replay(parsed(renamed))).kind == "code.errors"
