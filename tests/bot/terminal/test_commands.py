"""`tools`, `call`, `triage` and `memory`: their flags, JSON and exit statuses."""

import json
import subprocess
import sys
from datetime import UTC, datetime, timedelta
from importlib.metadata import version
from pathlib import Path

import pytest

from tests.bot.harness import write_outage
from tests.engine.memory.models import model_of_meanings
from tests.fakes.model import fails, says, tool_names
from tests.support import ROOT, free_port

START = datetime(2026, 3, 4, 5, 0, tzinfo=UTC)
ALERT = {"labels": {"alertname": "HighErrors", "service": "cart"}, "startsAt": START.isoformat()}
BODY = json.dumps({"alerts": [ALERT]})


@pytest.fixture
def logs(monkeypatch):
    lines = [f"{START + timedelta(seconds=n):%FT%TZ} INFO served order {n}" for n in range(-3600, 0, 10)]
    lines += [f"{START + timedelta(seconds=n):%FT%TZ} ERROR \x1b]0;x\x07pool exhausted\x9b" for n in range(60)]
    Path("cart.log").write_text("\n".join(lines) + "\n", "utf-8")
    monkeypatch.setenv("LOG_FILES", "cart.log")


def test_help_imports_nothing_heavy():
    command = [sys.executable, "-X", "importtime", "-m", "bot", "--help"]
    ran = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=True)
    imported = {line.rpartition("|")[2].strip() for line in ran.stderr.splitlines()}
    assert "typer" in imported
    assert imported.isdisjoint({"pydantic", "aiohttp", "rich", "asyncio"})


def test_version(pulseagent):
    assert pulseagent("--version").out == f"pulseagent {version('pulseagent')}\n"


@pytest.mark.parametrize("line", ["nonsense", "call", "triage missing.json", "approve one", "demo --scenario none"])
def test_wrong_usage_is_status_2(pulseagent, line):
    ran = pulseagent(*line.split())
    assert (ran.status, ran.out) == (2, "")


def test_a_tool_is_listed_only_when_its_source_is_set(pulseagent, actions):
    bare = {tool["name"]: tool for tool in pulseagent("tools", "--json").json}
    assert "host" in bare["ping"]["parameters"]["properties"]
    assert (bare["ping"]["changes"], bare["restart_service"]["changes"]) == (False, True)
    assert "search_logs" not in bare
    assert "\nsearch_logs " in "\n" + pulseagent("tools", LOG_FILES="*.log").out


@pytest.mark.parametrize(
    ("tool", "arguments", "exit_status", "status", "code"),
    [
        ("recall_memory", '{"query": "disk full"}', 0, "ok", None),
        ("recall_memory", '{"query": "zzzz"}', 0, "empty", None),
        ("recall_memory", "{", 1, "error", "ERR_BAD_ARGUMENTS"),
        ("recal_memory", "{}", 1, "error", "ERR_UNKNOWN_TOOL"),
    ],
)
def test_call(pulseagent, tool, arguments, exit_status, status, code):
    ran = pulseagent("call", tool, arguments, "--json", PULSE_LOG_LEVEL="debug")
    assert (ran.status, ran.json["status"], ran.json["code"]) == (exit_status, status, code)
    assert pulseagent("call", tool, arguments).out == ran.json["text"] + "\n"


def test_call_changes_nothing(pulseagent, actions):
    assert "restarted-cart" in pulseagent("call", "restart_service", '{"service": "cart"}').out
    assert not Path("restarted-cart").exists()


def test_json_keeps_a_control_character_without_printing_it(pulseagent):
    Path("odd.txt").write_text("a\x9bb\x1bc, and enough other words for it to be text", "utf-8")
    ran = pulseagent("call", "read_document", '{"path": "odd.txt"}', "--json", PULSE_DOCUMENT_DIRS=".")
    assert "a\x9bb\x1bc" in ran.json["text"]
    assert ran.out.replace("\n", "").isprintable()


def test_triage_reports_on_a_past_alert_and_changes_nothing(pulseagent, logs, actions):
    ran = pulseagent("triage", "-", "--json", stdin=BODY)
    report = ran.json
    assert ran.status == 0
    assert report.keys() >= {"summary", "cause", "confidence", "claims", "next_steps", "risk", "undo", "not_checked"}
    assert (report["written_by"], report["suspects"][0]["service"]) == ("evidence", "cart")
    assert set(report["suspects"][0]["evidence"]) <= {each["id"] for each in report["evidence"]}
    assert report["evidence"][0].keys() == {"id", "tool", "query", "status", "summary", "link"}
    action = {"name": "restart_service", "arguments": {"service": "cart"}, "state": "proposed", "verdict": None}
    assert report["action"] == action
    assert not Path("restarted-cart").exists()
    assert not Path("data/pulseagent.db").exists()


@pytest.mark.parametrize(("at", "why"), [("2026-03-04T04:59:59Z", "before the alert began"), ("noon", "is not a time")])
def test_triage_at_a_time_that_cannot_be_is_wrong_usage(pulseagent, at, why):
    ran = pulseagent("triage", "-", "--at", at, stdin=BODY)
    assert (ran.status, ran.out) == (2, "")
    assert why in ran.err


def test_triage_at_a_time_knows_no_later_alert_and_gives_the_model_no_way_to_look(pulseagent, logs, actions, model):
    served = model(lambda body: says("No idea."))
    later = {"labels": {"alertname": "Later", "severity": "critical"}, "startsAt": "2026-03-04T05:00:45Z"}
    body = json.dumps({"alerts": [later, ALERT]})
    assert pulseagent("triage", "-", "--at", "2026-03-04T05:00:30Z", stdin=body).status == 0
    assert "Later" not in str(served.requests[0]["messages"])
    proposing = {"restart_service", "wipe", "stall", "save_memory"}
    assert set(tool_names(served.requests[0])) - proposing == {"read_evidence", "submit_report"}


def test_triage_into_a_pipe_is_plain_even_with_the_model_down(pulseagent, logs, model):
    model([fails(401)])
    Path("alert.json").write_text(BODY)
    ran = pulseagent("triage", "alert.json")
    assert ran.status == 0
    assert "pool exhausted" in ran.out
    assert all(line.isprintable() and line == line.rstrip() for line in ran.out.split("\n"))


@pytest.mark.parametrize(
    "body",
    [
        b"\xef\xbb\xbf" + json.dumps({"alerts": [ALERT]}, indent=2).replace("\n", "\r\n").encode(),
        BODY.encode("utf-16"),
        json.dumps({"status": " Firing", "truncatedAlerts": None, "alerts": [ALERT | {"annotations": {"a": None}}]}),
        json.dumps({"alerts": [ALERT | {"startsAt": "2026-03-04 13:00:00.000000000+08:00"}]}),
    ],
    ids=["bom-crlf", "utf-16", "nulls", "zone"],
)
def test_a_body_as_people_save_it_gives_the_same_report(pulseagent, logs, body):
    clean, saved = (pulseagent("triage", "-", "--json", stdin=each).json for each in (BODY, body))
    assert (saved["suspects"], saved["cause"]) == (clean["suspects"], clean["cause"])


@pytest.mark.parametrize(("body", "why"), [("", "not JSON"), ('{"alerts": [{"labels": {"a": "b"}}]}', "startsAt")])
def test_a_bad_body_is_one_line(pulseagent, body, why):
    ran = pulseagent("triage", "-", "--json", stdin=body)
    assert (ran.status, ran.out, ran.err.count("\n")) == (1, "", 1)
    assert why in ran.err


def test_the_map_is_listed_and_printed_as_json(pulseagent):
    write_outage()
    site = pulseagent("map", "--json", LOG_FILES="logs/*.log").json
    assert [each["name"] for each in site["components"]] == ["payments", "storefront"]
    assert site["components"][0].keys() == {"name", "technology", "aliases"}
    assert [(each["caller"], each["callee"], bool(each["known_from"])) for each in site["calls"]] == [
        ("storefront", "payments", True)
    ]
    assert "\n  calls payments (" in pulseagent("map", LOG_FILES="logs/*.log").out.partition("\nstorefront")[2]


def test_a_map_with_nothing_on_it_says_why(pulseagent):
    assert "No component is known" in pulseagent("map").out
    ran = pulseagent("map", "--json", PROMETHEUS_URL=f"http://127.0.0.1:{free_port()}")
    assert (ran.status, ran.json) == (1, {"components": [], "calls": []})
    assert "connection refused" in ran.err


def test_notes_are_imported_found_and_forgotten(pulseagent):
    Path("wiki").mkdir()
    Path("wiki/quorum.md").write_text("# Etcd quorum\n\nEtcd has lost its quorum.\n")
    Path("wiki/logo.png").touch()
    imported = pulseagent("memory", "import", "wiki").out
    assert "Skipped logo.png" in imported
    assert "1 added" in imported
    assert "1 already there" in pulseagent("memory", "import", "wiki").out
    assert "Etcd has lost its quorum. (note: it has no frontmatter)" in pulseagent("memory", "list").out
    found = pulseagent("memory", "search", "etcd", "quorum", "--json").json
    assert found[0] == {"file": "quorum.md", "description": "Etcd has lost its quorum."}

    near = pulseagent("memory", "forget", "etcd")
    assert (near.status, near.err) == (1, "pulseagent: No note is named etcd. Did you mean quorum.md?\n")
    assert pulseagent("memory", "forget", "Etcd Quorum").out == "Forgot quorum.md.\n"
    gone = pulseagent("memory", "search", "etcd", "--json")
    assert (gone.status, gone.json) == (0, [])


def test_notes_are_searched_by_meaning_only_when_a_model_is_set(pulseagent):
    model_of_meanings(Path("model"), "quorum mehrheit", "disk")
    Path("notes").mkdir()
    Path("notes/quorum.md").write_text("# Etcd quorum\n")
    search = ("memory", "search", "keine Mehrheit", "--json")
    assert pulseagent(*search, PULSE_MEMORY_DIR="notes").json == []
    assert pulseagent(*search, PULSE_MEMORY_DIR="notes", PULSE_EMBEDDING_DIR="model").json[0]["file"] == "quorum.md"
    Path("model/tokenizer.json").unlink()
    ran = pulseagent(*search, PULSE_EMBEDDING_DIR="model")
    assert ran.status == 2
    assert "model has no tokenizer.json" in ran.err


def test_importing_what_is_no_folder_fails(pulseagent):
    ran = pulseagent("memory", "import", "nowhere")
    assert (ran.status, ran.err) == (1, "pulseagent: nowhere is not a folder.\n")
