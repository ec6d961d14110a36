import asyncio
import json
from pathlib import Path

import pytest
from aiohttp import web

from tests.fakes.model import calls, fails, says
from tests.fakes.slack import fake_slack
from tests.support import free_port, serving


def by_name(ran):
    return {check["name"]: check for check in ran.json}


def test_with_nothing_set_it_only_warns(pulseagent):
    ran = pulseagent("doctor")
    assert ran.status == 0
    assert all(f"warning {name}: " in ran.out for name in ("model", "sources", "Slack"))
    assert all(f" {name}: " in ran.out for name in ("store", "notes", "ping", "traceroute", "poppler", "tesseract"))
    assert ran.out.endswith("Failed: 0.\n")


def test_it_passes_what_works(pulseagent, model, beside):
    served, slack = (
        model(lambda body: calls(("confirm", {})) if "tools" in body else says("ready")),
        beside(fake_slack()),
    )
    Path("app.log").write_text("2026-03-04T05:06:07Z INFO started\n")
    ran = pulseagent("doctor", "--json", **slack.env, LOG_FILES="app.log", PULSE_SMALL_MODEL="tiny")
    assert ran.status == 0
    assert {by_name(ran)[name]["state"] for name in ("model", "small model", "Slack scopes", "store", "notes")} == {
        "ok"
    }
    assert {body["model"] for body in served.requests} == {served.name, "tiny"}


@pytest.mark.parametrize(("reply", "remedy"), [(says("ready"), "can call tools"), (fails(401), "Check OPENAI_API_KEY")])
def test_a_model_must_call_a_tool(pulseagent, model, reply, remedy):
    model([reply])
    ran = pulseagent("doctor")
    assert ran.status == 1
    assert ran.out.startswith("failed  model: ")
    assert remedy in ran.out


def test_each_failure_has_its_remedy_and_hides_no_other(pulseagent, beside):
    async def never_answer(request):
        await asyncio.Event().wait()

    silent = web.Application()
    silent.router.add_route("*", "/{path:.*}", never_answer)
    closed = f"me:open-sesame@127.0.0.1:{free_port()}"
    Path("pulseagent.yaml").write_text(json.dumps({"mcpServers": {"gone": {"command": "./no-such-program"}}}))
    ran = pulseagent(
        *("doctor", "--json"),
        PROMETHEUS_URL=beside(serving(silent)),
        LOKI_URL=f"http://{closed}",
        MYSQL_URL=f"mysql://{closed}/shop",
        PULSE_STORE_URL=f"postgresql://{closed}/pulse",
        PULSE_HOST="0.0.0.0",
        MAX_TOOL_TIMEOUT=2,
    )
    failed = {name: check for name, check in by_name(ran).items() if check["state"] == "failed"}
    assert ran.status == 1
    assert failed.keys() >= {"prometheus", "loki", "mysql", "store", "server"}
    assert any(name.startswith("MCP") for name in failed)
    assert failed["prometheus"]["detail"] == "no answer within 2 s"
    assert "PULSE_API_TOKEN" in failed.pop("server")["detail"]
    assert all(check["remedy"] for check in failed.values())
    assert "open-sesame" not in ran.out + ran.err


def test_it_warns_of_a_pause_and_of_a_broken_note(pulseagent):
    pulseagent("pause")
    Path("data/memories/broken.md").write_text("---\ntitle: [\n---\n")
    checks = by_name(pulseagent("doctor", "--json"))
    assert "pulseagent resume" in checks["pause"]["remedy"]
    assert "broken.md: its frontmatter is broken" in checks["notes"]["detail"]
