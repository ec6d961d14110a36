import asyncio
import io
import json

import pytest

from bot.conversations.question import Question
from bot.store.sessions import Session
from bot.text.cards import Card
from bot.web import events, uploads
from tests.bot.harness import ADA, restarts
from tests.bot.web.harness import SLACK, restart_by, running_site
from tests.fakes.model import calls, fails, says, stalls

LOG = b"2026-01-05T03:00:00Z ERROR disk quota exceeded on /var/spool\n"


def outline(items):
    return [(item["kind"], item.get("text", item.get("tool"))) for item in items]


async def test_a_run_streams_its_text_and_tools_and_is_remembered():
    script = [calls(("search_logs", {"service": "payments"}), text="Looking."), says("The **pool** ran dry [E1].")]
    async with running_site(script=script, logs=True) as site:
        session, *middle, done = await site.events("why is checkout failing?")
        assert [event["type"] for event in middle if event["type"] != "text"] == ["tool_start", "tool_end"]
        assert middle[-1]["text"] == done["response"] == "The **pool** ran dry [E1]."
        assert done["html"] == "<p>The <strong>pool</strong> ran dry [E1].</p>\n"
        (evidence,) = [event["evidence"] for event in middle if event["type"] == "tool_end"]
        assert "connection pool exhausted" in evidence["text"]

        items = await site.thread(session["session_id"])
        assert outline(items) == [
            ("question", "why is checkout failing?"),
            ("answer", "Looking."),
            ("call", "search_logs"),
            ("answer", "The **pool** ran dry [E1]."),
        ]
        stored = await site.get(f"/ui/sessions/{session['session_id']}/evidence/{items[2]['evidence']['id']}")
        assert stored["text"] == evidence["text"]


async def test_thousands_of_tokens_make_far_fewer_events():
    async with running_site(script=[says("word " * 1000, piece=2)]) as site:
        assert 3 <= len(await site.events("go on")) < 1000


async def test_a_silent_model_does_not_leave_the_connection_silent(monkeypatch):
    monkeypatch.setattr(events, "KEEP_ALIVE_SECONDS", 0.05)
    async with running_site(script=[stalls()]) as site, site.client.post("/api/chat", json={"message": "hi"}) as stream:
        assert await stream.content.readuntil(b": still here\n")


async def test_one_reply_and_a_follow_up_under_an_id_of_the_callers_choosing():
    async with running_site(script=[says("First."), says("Second", cut_short=True)]) as site:
        first = await site.post("/chat", message="one", session_id="ci-7")
        assert first == (200, {"response": "First.", "session_id": "ci-7"})
        _, second = await site.post("/chat", message="two", session_id="ci-7")
        assert "First." in json.dumps(site.bot.model.requests[1])
        items = await site.thread("ci-7")
        assert [text for _, text in outline(items)] == ["one", "First.", "two", "Second"]
        assert items[-1]["status"] == second["note"] == "The model's limit on output cut this short."


async def test_no_answer_is_an_error_that_says_why():
    async with running_site(script=[fails(401, "Bad key_*1*")]) as site:
        status, body = await site.post("/chat", message="hi")
        assert status == 503
        assert "Bad key_*1*" in body["error"]
        assert (await site.events("hi"))[-1]["error"] == body["error"]
        assert [kind for kind, _ in outline(await site.thread(body["session_id"]))] == ["question", "failure"]


@pytest.mark.parametrize("route", ["/api/chat", "/chat"])
async def test_a_client_that_leaves_ends_its_run(route):
    async def ask():
        async with site.client.post(route, json={"message": "hi", "session_id": "s"}) as response:
            await response.read()

    async with running_site(script=[stalls("Half"), says("Whole.")]) as site:
        asking = asyncio.create_task(ask())
        await site.shows("s", "Half")
        asking.cancel()
        await site.falls_idle("s")
        assert outline(await site.thread("s")) == [("question", "hi"), ("answer", "Half\n\nStopped.")]
        assert (await site.post("/chat", message="again", session_id="s"))[1]["response"] == "Whole."


async def test_stop_works_through_another_server_on_the_same_store():
    async with running_site(script=[stalls("Half")]) as site, running_site(work=False) as other:
        async with site.client.post("/api/chat", json={"message": "hi", "session_id": "s"}) as stream:
            await stream.content.readuntil(b"Half")
            assert (await other.call("DELETE", "/ui/sessions/s"))[0] == 409
            assert await other.post("/ui/sessions/s/stop") == (200, {"stopping": True})
            assert b'"note": "Stopped."' in await stream.content.read()
        assert outline(await other.thread("s")) == [("question", "hi"), ("answer", "Half")]


async def test_an_upload_is_read_with_the_next_message_and_only_that_one():
    async with running_site(script=lambda body: says("Read.")) as site:
        _, kept = await site.upload("../日志 1.log", LOG)
        assert (kept["name"], kept["size"]) == ("日志 1.log", len(LOG))
        session = kept["session_id"]
        await site.upload("other.log", b"a second thought", session_id=session)
        await site.call("DELETE", f"/ui/sessions/{session}/unread?name=other.log")
        for message in ("what is wrong?", "thanks"):
            await site.post("/chat", message=message, session_id=session)
        first, second = (request["messages"][-1]["content"] for request in site.bot.model.requests)
        assert "disk quota exceeded" in first
        assert "other.log" not in first
        assert "Uploaded" not in second


async def test_with_no_model_files_and_commands_work_and_survive_a_reload():
    async with running_site() as site:
        await site.upload("app.log", LOG, session_id="s")
        _, status = await site.post("/chat", message="/pulse status", session_id="s")
        assert "No model" in status["response"]
        _, reading = await site.post("/chat", message="", session_id="s")
        assert "disk quota exceeded" in reading["response"]
        assert [text for _, text in outline(await site.thread("s"))] == [
            *("/pulse status", status["response"]),
            *("📎 app.log", reading["response"]),
        ]
        assert (await site.call("DELETE", "/ui/sessions/s"))[0] == 200
        assert await site.bot.store.files("s").names() == []


async def test_bad_uploads_are_refused_and_leave_nothing(monkeypatch):
    def form(body):
        return {"data": body, "headers": {"Content-Type": "multipart/form-data; boundary=b"}}

    async def with_no_length():
        yield b"x" * 200_000

    monkeypatch.setattr(uploads, "MAX_FILE_BYTES", 100_000)
    part = b'--b\r\nContent-Disposition: form-data; name="file"'
    async with running_site() as site:
        cases = [
            (site.upload("big.log", io.BytesIO(b"x" * 200_000)), 413, "larger than"),
            (site.upload("big.log", with_no_length()), 413, "larger than"),
            (site.upload("empty.log", b""), 400, "empty"),
            (site.upload("a.log", LOG, sesion_id="s"), 400, "`session_id`"),
            (site.post("/api/upload", file="a.log"), 400, "multipart"),
            (site.call("POST", "/api/upload", **form(b"nonsense")), 400, "malformed"),
            (site.call("POST", "/api/upload", **form(part + b'; filename="a"\r\n\r\ncut sh')), 400, "malformed"),
            (site.call("POST", "/api/upload", **form(part + b"\r\n\r\napp.log\r\n--b--\r\n")), 400, "file=@"),
        ]
        for request, status, cause in cases:
            got, body = await request
            assert got == status, body
            assert cause in body["error"]
        assert await site.get("/ui/sessions") == []


async def test_slack_and_terminal_sessions_are_out_of_reach():
    async with running_site() as site:
        for session in (Session("slack-C1-1.5", "slack", channel="C1"), Session("tty", "terminal")):
            await site.bot.store.sessions.open(session)
        for name in ("slack-C1-1.5", "tty", "slack-C1-not-yet"):
            statuses = [
                (await site.post("/chat", message="context", session_id=name))[0],
                (await site.upload("a.log", LOG, session_id=name))[0],
                (await site.call("GET", f"/ui/sessions/{name}"))[0],
                (await site.call("DELETE", f"/ui/sessions/{name}"))[0],
                (await site.post(f"/ui/sessions/{name}/stop"))[0],
            ]
            assert set(statuses) == {404}, name
        assert await site.get("/ui/sessions") == []


async def test_the_page_gets_nothing_that_belongs_to_an_incidents_slack_channel():
    def script(body):
        asked = body["messages"][-1]["role"] == "user" and "from the page" in body["messages"][-1]["content"]
        return calls(("search_logs", {"service": "payments"})) if asked else says("Done.")

    config = {"sources": {"logs": {"type": "files", "paths": ["logs/*.log"], "channels": ["#ops"]}}}
    async with running_site(config, script=script, logs=True, LOG_FILES="", **SLACK) as site:
        incident = await site.outage()
        assert incident.report.service == "payments"  # so the channel itself does get the logs
        cards = await site.bot.cards()
        said = await site.events("from the page", session_id=incident.session_id)
        assert [event["evidence"]["status"] for event in said if event["type"] == "tool_end"] == ["error"]
        assert "Postmortem draft" in (await site.events("postmortem", session_id=incident.session_id))[-1]["response"]
        assert (await site.bot.cards()).keys() == cards.keys()  # a new card would be posted to Slack

        await site.post("/ui/commands", text="investigate cart")
        session = await site.bot.store.sessions.require((await site.bot.incident()).session_id)
        assert (session.channel, session.places) == (None, {"web"})


@pytest.mark.parametrize(("approver", "restarted"), [("web", ["payments"]), ("UADA", [])])
async def test_the_page_approves_only_where_the_action_lists_it(approver, restarted):
    async with running_site(restart_by(approver), logs=True) as site:
        press = f"/ui/sessions/{(await site.outage()).session_id}/press"
        await site.post("/chat", message="context", session_id="elsewhere")
        assert (await site.post("/ui/sessions/elsewhere/press", card="proposal:1", action="approve"))[0] == 409
        _, said = await site.post(press, card="proposal:1", action="approve")
        await site.bot.idle()
        assert restarts() == restarted
        assert said["html"] is None if restarted else "not an approver" in said["html"]
        decision = (await site.get("/ui/audit"))[-2]
        assert (decision["event"], decision["actor"]) == ("approved" if restarted else "refused", "web")


async def test_the_audit_log_keeps_a_note_from_slack_to_itself():
    note = {"title": "Spool", "description": "Why the spool fills", "body": "Nobody empties it."}
    async with running_site(script=[calls(("save_memory", note)), says("Proposed.")] * 2) as site:
        await site.post("/chat", message="remember this")
        direct = await site.bot.store.sessions.open(Session("slack-D1", "slack", channel="D1"))
        await site.bot.app.conversations.answer(direct, Question("remember this", ADA))
        from_slack, from_the_page = await site.get("/ui/audit")
        assert "Nobody empties it." in from_the_page["detail"]
        assert (from_slack["action"], from_slack["detail"]) == ("save_memory", "")


async def test_a_cards_picture_is_served_and_an_upload_is_not():
    async with running_site() as site:
        await site.upload("page.html", b"<script></script>", session_id="s")
        name = await site.bot.store.files("s").save("chart.png", b"\x89PNG")
        await site.bot.store.outbox.put("s", "evidence:1", Card("Evidence", image=name))
        async with site.client.get("/ui/sessions/s/charts/evidence%3A1") as response:
            assert (response.content_type, await response.read()) == ("image/png", b"\x89PNG")
            assert "default-src 'none'" in response.headers["Content-Security-Policy"]
        assert (await site.call("GET", "/ui/sessions/s/charts/page.html"))[0] == 404


async def test_a_session_is_sent_again_only_when_it_has_changed():
    async def look(revision):
        async with site.client.get("/ui/sessions/s", headers={"If-None-Match": revision}) as response:
            return response.status, response.headers.get("ETag")

    async with running_site() as site:
        await site.post("/chat", message="context", session_id="s")
        _, revision = await look("")
        assert (await look(revision))[0] == 304
        await site.post("/chat", message="/pulse help", session_id="s")
        assert (await look(revision))[0] == 200
