import json
from pathlib import Path

from bot import logging
from tests.fakes.model import says


def test_each_call_is_one_redacted_line(pulseagent):
    arguments = json.dumps({"query": "my-own-api-word\npassword=hunter2hunter2 磁盘"}, ensure_ascii=False)
    ran = pulseagent("call", "recall_memory", arguments, PULSE_API_TOKEN="my-own-api-word")
    [line] = Path("data/tool_calls.log").read_text("utf-8").splitlines()
    entry = json.loads(line)
    assert (entry["tool"], entry["asker"], entry["evidence"]) == ("recall_memory", "terminal", "E1")
    assert entry.keys() >= {"timestamp", "seconds", "status", "preview"}
    assert "磁盘" in line
    assert "my-own" not in line
    assert "hunter2" not in line
    assert ran.err == ""


def test_the_log_rotates_and_keeps_so_many_copies(pulseagent, monkeypatch):
    monkeypatch.setattr(logging, "CALL_LOG_BYTES", 100)
    monkeypatch.setattr(logging, "CALL_LOG_COPIES", 2)
    for number in range(4):
        pulseagent("call", f"tool{number}", PULSE_LOG_LEVEL="error")
    kept = {path.name: json.loads(path.read_text())["tool"] for path in Path("data").glob("tool_calls.log*")}
    assert kept == {"tool_calls.log": "tool3", "tool_calls.log.1": "tool2", "tool_calls.log.2": "tool1"}


def test_debug_shows_the_request_redacted_on_standard_error(pulseagent, model):
    model([says("No.")])
    ran = pulseagent("ask", "is my-own-key-word valid?", OPENAI_API_KEY="my-own-key-word", PULSE_LOG_LEVEL="DEBUG")
    [request] = [entry for entry in map(json.loads, ran.err.splitlines()) if entry["event"] == "model_request"]
    assert "is [redacted] valid?" in request["body"]
    assert "my-own" not in ran.err
    assert ran.out == "No.\n"
