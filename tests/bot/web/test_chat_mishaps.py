"""A chat that is stopped, left, cut off or sent files that go wrong."""

import asyncio
import os
import re
import sys
from pathlib import Path

import aiohttp
import pytest

from bot.conversations.question import Question
from bot.store.sessions import Session
from bot.web import sessions
from tests.bot.harness import ADA
from tests.bot.web.harness import SLACK, Site, running_site
from tests.bot.web.test_chat import LOG, outline
from tests.fakes.model import calls, fake_model, says, stalls
from tests.support import eventually, free_port

SCAN = b"II*\0" + bytes(20)
SEARCH = ("search_logs", {"service": "payments"})


def asking(site, message, session_id="s"):
    return site.client.post("/ui/chat", json={"message": message, "session_id": session_id})


@pytest.fixture
def endless_ocr(monkeypatch, tmp_path):
    """A tesseract that never finishes a page. Returns whether it has begun one."""
    program, begun = tmp_path / "bin" / "tesseract", tmp_path / "begun"
    program.parent.mkdir()
    listing = "printf 'List of available languages (2):\\nchi_sim\\neng\\n'"
    program.write_text(f'#!/bin/sh\n[ "$1" = --list-langs ] && {listing} && exit\ntouch "{begun}"\nexec sleep 600\n')
    program.chmod(0o755)
    monkeypatch.setenv("PATH", f"{program.parent}{os.pathsep}{os.environ['PATH']}")
    return begun.exists


async def test_readings_stay_in_the_chat_and_so_do_failed_ones():
    async with running_site(script=[says("Read [E1].")]) as site:
        await site.upload("日志.log", LOG, session_id="s")
        await site.upload("broken.pdf", b"not one", session_id="s")
        await site.post("/chat", message="look", session_id="s")
        view = await site.get("/ui/sessions/s")
        _, read, failed, _ = view["items"]
        assert (read["arguments"], read["evidence"]["status"]) == ('{"path": "日志.log"}', "ok")
        assert "broken.pdf is named as a PDF" in failed["evidence"]["summary"]
        assert view["evidence"] == ["E1", "E2"]


async def test_with_no_model_the_files_past_the_tenth_are_named():
    async with running_site() as site:
        for number in range(1, 13):
            await site.upload(f"{number}.pdf", b"not one" if number > 1 else b"%PDF-", session_id="s")
        _, body = await site.post("/chat", message="", session_id="s")
        assert body["error"].startswith("Not read: 11.pdf, 12.pdf. I read 10 files at a time")


async def test_a_removed_file_is_gone_unless_an_earlier_message_had_it():
    script = [says("Seen."), calls(("read_document", {"path": "secret.log"})), says("Not there.")]
    async with running_site(script=script) as site:
        await site.upload("app.log", LOG, session_id="s")
        await site.post("/chat", message="look", session_id="s")
        await site.call("DELETE", "/ui/sessions/s/unread?name=app.log")  # from a tab that is out of date
        for name in ("app.log", "secret.log", "secret.log"):
            await site.upload(name, LOG, session_id="s")
        for name in ("app.log", "secret.log"):
            await site.call("DELETE", f"/ui/sessions/s/unread?name={name}")
        assert await site.bot.store.files("s").names() == ["app.log"]
        said = await site.events("read secret.log", session_id="s")
        assert [event["evidence"]["status"] for event in said if event["type"] == "tool_end"] == ["error"]


@pytest.mark.parametrize("script", [[], None], ids=["model", "no model"])
async def test_a_scan_shows_after_a_reload_and_can_be_stopped(script, endless_ocr):
    async with running_site(script=script) as site:
        await site.upload("scan.tif", SCAN, session_id="s")
        async with asking(site, "what is this?") as stream:
            await eventually(endless_ocr)
            assert outline(await site.thread("s")) == [("question", "what is this?\n📎 scan.tif")]
            await site.post("/ui/sessions/s/stop")
            assert b'"response": "Stopped."' in await stream.content.read()
        assert outline(await site.thread("s")) == [("question", "what is this?\n📎 scan.tif"), ("answer", "Stopped.")]


async def test_a_scan_from_slack_can_be_stopped_too(endless_ocr):
    async with running_site(script=[]) as site:
        session = await site.bot.store.sessions.open(Session("s", "slack"))
        await site.bot.store.files("s").save("scan.tif", SCAN)
        await site.bot.app.conversations.submit(session, Question("what is this?", ADA, ("scan.tif",)), "1")
        await eventually(endless_ocr)
        await site.bot.app.conversations.submit(session, Question("stop", ADA), "2")
        await site.bot.says("answer:1", "Stopped.", "s")
        assert site.bot.model.requests == []


async def test_stop_after_a_tool_call_repeats_nothing():
    async with running_site(script=[calls(SEARCH, text="Looking."), stalls()], logs=True) as site:
        async with asking(site, "why?") as stream:
            await eventually(lambda: len(site.bot.model.requests) == 2)
            await site.post("/ui/sessions/s/stop")
            assert b'"response": "Stopped."' in await stream.content.read()
        assert [text for _, text in outline(await site.thread("s"))] == ["why?", "Looking.", "search_logs", "Stopped."]


async def test_commands_work_during_an_answer_and_are_shown_after_it():
    async with running_site(script=[stalls("Half")]) as site:
        async with asking(site, "why?") as stream:
            await stream.content.readuntil(b"Half")
            for message in ("and another thing", "/pulse ask and another"):
                status, body = await site.post("/ui/sessions/s/command", message=message)
                assert (status, "still answering" in body["error"]) == (409, True)
            _, paused = await site.post("/ui/sessions/s/command", message="/pulse pause")
            assert (await site.get("/ui/state"))["paused_by"] == "web"
            await site.post("/ui/sessions/s/command", message="stop")
            await stream.content.read()
        said = [text for _, text in outline(await site.thread("s"))]
        assert said == ["why?", "Half", "/pulse pause", paused["text"], "stop", "Stopping."]


async def test_the_stop_button_leaves_an_incidents_triage_alone():
    async with running_site(script=lambda body: stalls(), logs=True, **SLACK) as site:
        await site.post("/ui/commands", text="investigate payments")
        await eventually(lambda: site.bot.model.requests)
        session_id = (await site.bot.incident()).session_id
        assert await site.post(f"/ui/sessions/{session_id}/stop") == (200, {"stopping": False})
        assert (await site.post(f"/ui/sessions/{session_id}/command", message="stop"))[1]["text"] == "Stopping."


async def test_the_pages_answer_outlasts_its_connection_and_its_text_outlasts_a_restart():
    async with running_site(script=[stalls("Half")]) as site, running_site(work=False) as other:
        async with asking(site, "why?"):
            pass
        assert (await other.shows("s", "Half"))[-1]["draft"]
        assert (await other.get("/ui/sessions/s"))["busy"]
    async with running_site() as site:
        assert outline(await site.thread("s")) == [("question", "why?"), ("answer", "Half\n\nStopped.")]


async def test_a_killed_server_leaves_the_text_so_far_and_a_chat_that_goes_on():
    async def is_up():
        try:
            return await doomed.get("/healthz")
        except aiohttp.ClientConnectionError:
            return False

    url = f"http://127.0.0.1:{(port := free_port())}"
    async with fake_model([stalls("Half")]) as model, aiohttp.ClientSession(url) as client:
        variables = {"PULSE_PORT": str(port), "OPENAI_BASE_URL": model.url, "OPENAI_MODEL": model.name}
        variables |= {"PYTHONPATH": str(Path(sessions.__file__).parents[2])}
        process = await asyncio.create_subprocess_exec(sys.executable, "-m", "bot", "run", env=os.environ | variables)
        doomed = Site(None, url, client)
        try:
            await eventually(is_up, 60)
            async with asking(doomed, "why?"):
                await doomed.shows("s", "Half")
        finally:
            process.kill()
            await process.wait()
    async with running_site(script=[says("Whole.")]) as site:
        await site.falls_idle("s")
        _, left = await site.thread("s")
        assert (left["text"], left["status"]) == ("Half", "Interrupted before it was finished.")
        await site.post("/chat", message="go on", session_id="s")
        said = [text for _, text in outline(await site.thread("s"))]
        assert said == ["why?", "Half\n\nInterrupted before it was finished.", "go on", "Whole."]


async def test_every_chat_can_be_reached(monkeypatch):
    monkeypatch.setattr(sessions, "CHATS_LISTED", 2)
    async with running_site() as site:
        for number in range(4):
            await site.bot.store.sessions.open(Session(f"c{number}", "web", updated_at=number + 0.1))
        first = await site.get("/ui/sessions")
        second = await site.get(f"/ui/sessions?until={first[-1]['older']}")
        assert [chat["id"] for chat in first + second] == ["c3", "c2", "c1", "c0"]
        assert "older" not in second[-1]


async def test_errors_are_in_chinese_only_for_a_caller_that_asks():
    cases = [
        ("POST /api/chat", {"json": {"message": ""}}, "message: is empty"),
        ("POST /chat", {"json": {}}, "message: is missing"),
        ("POST /chat", {"json": {"message": "x" * 40_001}}, "message: is longer than 40000 characters."),
        ("POST /ui/chat", {"data": "x" * 500_001}, "The body is larger than 500 kB."),
        ("POST /api/upload", {"json": {}}, "Send multipart/form-data with one `file`"),
        ("GET /api/incidents/9", {}, "There is no such incident."),
        ("GET /ui/sessions/gone", {}, "There is no such conversation."),
        ("GET /ui/sessions?until=x", {}, "until: must be a number"),
        ("GET /ui/sessions/s/evidence/E9", {}, "There is no such evidence."),
        ("POST /ui/sessions/s/press", {"json": {"card": "a", "action": "b"}}, "That button is no longer on offer."),
        ("GET /nowhere", {}, "There is no such route."),
    ]
    async with running_site(PULSE_LANGUAGE="zh") as site:
        await site.post("/chat", message="context", session_id="s")
        for route, options, english in cases:
            status, body = await site.call(*route.split(), **options)
            assert body["error"].startswith(english)
            same, asked = await site.call(*route.split(), **options, headers={"Accept-Language": "zh"})
            assert (same, asked.keys()) == (status, {"error"})
            assert re.search("[\u4e00-\u9fff]", asked["error"]), route
