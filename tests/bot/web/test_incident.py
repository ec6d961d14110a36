"""What the page is told of one incident."""

import contextlib
import sqlite3
from pathlib import Path

from bot.web.render import as_text
from tests.bot.harness import ADA, alert, restarts, write_outage
from tests.bot.web.harness import restart_by, running_site
from tests.support import eventually

RELEASED = Path(__file__).parents[2] / "released" / "0001"


def actions_on(card):
    return [button["action"] for button in card["buttons"]]


async def cards_of(site, incident):
    return {item["key"]: item for item in await site.thread(incident.session_id)}


async def postmortem_of(site, incident):
    _, said = await site.post(f"/ui/sessions/{incident.session_id}/command", message="postmortem")
    return dict(section.split("\n", 1) for section in said["text"].split("\n## ")[1:])


async def test_the_head_has_the_words_and_buttons_of_the_thread():
    async with running_site(logs=True) as site:
        incident = await site.outage()
        page, in_slack = await site.get("/ui/incidents/1"), (await site.bot.cards())["head"]
        assert incident.report.fault.summary in as_text(in_slack.markdown).split("\n")[0]
        assert page["head"]["title"].startswith("<p><strong>A pool of payments has run dry")
        assert page["head"]["text"] in in_slack.markdown
        assert (page["head_has_summary"], actions_on(page["head"])) == (True, ["take", "look"])
        assert (await site.press(incident, "head", "close"))[0] == 409
        await site.press(incident, "head", "take")
        assert (await site.get("/ui/incidents/1"))["head"]["status"] == "👤 web is on it."


async def test_a_runbook_opens_in_full_and_stays_text():
    Path("notes").mkdir()
    steps = "".join(f"{number}. Step {number} <b>.\n" for number in range(1, 9))
    Path("notes/errors.md").write_text(f"---\nalerts: [HighErrorRate]\n---\n# Errors\n\n{steps}")
    async with running_site(logs=True) as site:
        buttons = (await cards_of(site, await site.outage()))["report:1"]["buttons"]
        assert "Step 8 &lt;b&gt;." in next(each["opens"] for each in buttons if each["label"] == "Runbook")


async def test_approve_is_offered_only_to_an_approver():
    async with running_site(restart_by(ADA.id, "SONCALL"), logs=True) as site:
        incident = await site.outage()
        proposal = (await cards_of(site, incident))["proposal:1"]
        assert (proposal["buttons"], proposal["barred"]["approve"]) == ([], [ADA.id, "SONCALL"])
        assert "not an approver" in (await site.press(incident, "proposal:1", "approve"))[1]["html"]
        assert restarts() == []


async def test_silence_is_offered_only_to_a_silencer():
    for silencers, offered in (([ADA.id], False), (["web"], True)):
        config = {"triage": {"silencers": silencers}}
        async with running_site(config, work=False, ALERTMANAGER_URL="http://127.0.0.1:9") as site:
            head = (await site.get(f"/ui/incidents/{(await site.seed(over=False)).id}"))["head"]
            assert ("silence" in actions_on(head), head["barred"]) == (
                offered,
                {} if offered else {"silence": silencers},
            )


async def test_the_newest_verdict_is_on_top_and_a_postmortem_keeps_what_came_before():
    config = restart_by("web") | {"triage": {"fix_works_within": "1s", "fix_holds_for": "1s"}}
    async with running_site(config, logs=True) as site:
        incident = await site.outage()
        assert "proposal:1" in (await site.get("/ui/incidents/1"))["on_top"]
        draft = await postmortem_of(site, incident)
        assert draft["Actions"].strip() == "- None recorded."
        assert "restart_service(service=payments)` ⏳ It waits for approval." in draft["Proposed, and not run"]

        await site.press(incident, "report:1", "right")
        await site.press(incident, "proposal:1", "approve")

        async def has_a_second_report():
            return "report:2" in (cards := await cards_of(site, incident)) and cards

        cards = await eventually(has_a_second_report, 60)
        on_top = [key for key in (await site.get("/ui/incidents/1"))["on_top"] if key in cards]
        assert on_top == ["verdict:1", "watch:1"]
        await site.bot.idle()
        await site.press(incident, "report:2", "wrong", answer="the cache")
        draft = await postmortem_of(site, incident)
        assert "and done. ❌ The fix did not help" in draft["Actions"]
        assert "Proposed, and not run" not in draft
        given, wrong, earlier = draft["Cause"].strip().split("\n")
        assert given == "- A person gave the cause as: the cache"
        assert wrong.startswith("- A person said that this report is wrong")
        assert earlier.startswith("- A person confirmed an earlier report, which blamed payments")


async def test_a_pause_is_said_and_a_press_in_it_is_logged_with_its_incident():
    async with running_site(restart_by("web"), logs=True) as site:
        incident = await site.outage()
        await site.post("/ui/commands", text="pause")
        await site.press(incident, "proposal:1", "approve")
        await site.press(incident, "head", "look")
        look, approve, pause, *_ = await site.get("/ui/audit")
        for entry in (look, approve):
            assert (entry["event"], entry["incident"]) == ("refused", {"id": 1, "title": "HighErrorRate"})
            assert "paused by web" in entry["detail"]
        assert (pause["event"], pause["incident"]) == ("paused", None)

        await site.bot.post(alert("DiskFull", service="backups"), wait=False)
        (held,) = await eventually(lambda: site.get("/api/incidents?q=DiskFull"))
        assert held["triage"] == "paused"
        assert "Triage is paused" in (await site.get("/ui/incidents/2"))["head"]["status"]
        assert "not looked into: triage is paused" in await site.bot.command("incidents")


async def test_a_flood_is_not_given_one_cause():
    async with running_site({"triage": {"threads_per_minute": 1}}, logs=True) as site:
        await site.bot.post(alert("DiskFull", service="backups"))
        await site.bot.post(alert(service="storefront"))
        await site.bot.post(alert("QueueLong", service="mailer"))
        (flood,) = await site.get("/api/incidents?kind=flood")
        assert (flood["alert_count"], flood["services"], flood["fault"]) == (2, ["storefront", "mailer"], None)
        assert "Too many alerts" in (await site.get(f"/ui/incidents/{flood['id']}"))["head"]["title"]
        (line,) = [each for each in (await site.bot.command("incidents")).split("\n") if "Too many alerts" in each]
        assert "→" not in line


async def test_an_investigation_opens_with_its_fault_and_can_be_closed():
    write_outage()
    async with running_site() as site:
        assert (await site.post("/ui/incidents", what=" "))[0] == 400
        assert await site.post("/ui/incidents", what="payments") == (200, {"id": 1})
        await site.bot.idle()
        page = await site.get("/ui/incidents/1")
        assert "connection pool exhausted" in page["head"]["title"]
        assert "cause of" not in page["summary"] + page["head"]["text"]
        assert "→" not in await site.bot.command("incidents")
        await site.press(await site.bot.incident(), "head", "close")
        assert [each["id"] for each in await site.get("/api/incidents?state=over&service=payments")] == [1]
        assert (await site.get("/ui/open"))["open"] == 0


async def test_what_the_release_stored_is_found_and_shown():
    Path("data").mkdir()
    with contextlib.closing(sqlite3.connect("data/pulseagent.db")) as store:
        store.executescript((RELEASED / "store.sql").read_text("utf-8"))
    async with running_site(work=False) as site:
        assert [each["id"] for each in await site.get("/api/incidents?service=payments&q=failing")] == [1]
        fixed, unfixed = await site.bot.incidents()
        cards, on_top = await cards_of(site, fixed), (await site.get("/ui/incidents/1"))["on_top"]
        assert [key for key in on_top if key in cards] == ["proposal:1", "watch:1"]
        assert "payments logs errors" in cards["evidence:1"]["html"]
        await site.press(unfixed, "head", "take")  # its stored head has no buttons
        assert (await site.get("/api/incidents/2"))["owner"] == "web"
