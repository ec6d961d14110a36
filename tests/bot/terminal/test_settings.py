"""Settings as people get them right and wrong."""

import json
import re
from pathlib import Path

import pytest

from bot.settings import Settings, load_settings
from bot.settings.config_file import ConfigFile
from engine.redact import redact
from tests.support import ROOT
from tools.registry import VARIABLES

SECRET = "open-sesame"
ENV, CONFIG = Path(".env"), Path("pulseagent.yaml")
FILES = "sources:\n  app:\n    type: files\n    paths: a.log\n"


def refusal(pulseagent, **variables):
    ran = pulseagent("tools", "--json", **variables)
    assert (ran.status, ran.out, ran.err.count("\n")) == (2, "", 1), ran.err
    assert SECRET not in ran.err
    return ran.err.removeprefix("pulseagent: ")


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("OPENAI_API_KEY", f"“{SECRET}”"),
        ("OPENAI_API_KEY", f"{SECRET}\nOPENAI_MODEL=x"),
        ("OPENAI_BASE_URL", f"me:{SECRET}@127.0.0.1/v1"),
        ("OPENAI_BASE_URL", f"http://me:{SECRET}/v1"),
        ("PULSE_MODEL_API", "soap"),
        ("PULSE_MODEL_IMAGES", "perhaps"),
        ("PULSE_CONTEXT_TOKENS", "128k"),
        ("AGENT_PERSONA", "pirate"),
        ("MAX_CONTEXT_LENGTH", "0"),
        ("MAX_TOOL_TIMEOUT", "nan"),
        ("DEFAULT_PING_COUNT", "1000"),
        ("DEFAULT_PING_TIMEOUT", "-1"),
        ("DEFAULT_TRACEROUTE_HOPS", "1.5"),
        ("SLACK_BOT_TOKEN", f"xapp-{SECRET}"),
        ("SLACK_API_URL", "slack"),
        ("PROMETHEUS_URL", "localhost:9090"),
        ("ALERTMANAGER_URL", f"http://me:{SECRET}@127.0.0.1:port"),
        ("LOKI_URL", f"http://me:{SECRET}@[::1"),
        ("GRAFANA_URL", "grafana"),
        ("MYSQL_URL", f"postgresql://me:{SECRET}@127.0.0.1/db"),
        ("POSTGRES_URL", f"host=127.0.0.1 password={SECRET}"),
        ("PULSE_PORT", "70000"),
        ("PULSE_PUBLIC_URL", "pulse.example.com"),
        ("PULSE_API_TOKEN", f'"{SECRET}"'),
        ("PULSE_DATA_DIR", "/dev/null/data"),
        ("PULSE_MEMORY_DIR", "/dev/null/notes"),
        ("PULSE_STORE_URL", f"mysql://me:{SECRET}@127.0.0.1/db"),
        ("PULSE_STORE_URL", f"postgresql://me:{SECRET}/db"),
        ("PULSE_RETENTION_DAYS", "inf"),
        ("PULSE_LOG_LEVEL", "loud"),
        ("PULSE_LANGUAGE", "fr"),
        ("PULSE_CONFIG", "~nobody-of-this-name/missing.yaml"),
    ],
)
def test_a_wrong_variable_is_named(pulseagent, name, value):
    assert refusal(pulseagent, **{name: value}).startswith(f"{name}: ")


def test_a_store_that_cannot_be_opened_is_named(pulseagent):
    ran = pulseagent("proposals", PULSE_STORE_URL="sqlite:////dev/null/store.db")
    assert (ran.status, ran.err.count("\n")) == (2, 1)
    assert "PULSE_STORE_URL" in ran.err


@pytest.mark.parametrize(
    ("written", "said"),
    [
        ("PROMETHEUS_URl=http://127.0.0.1\nPROMETHUS_URL=x", "line 2: there is no setting PROMETHUS_URL. Did you mean"),
        (f"\n\nOPENAI_API_KEY: {SECRET}", "line 3: write OPENAI_API_KEY as NAME=value"),
        (f'OPENAI_API_KEY="{SECRET}\n', "line 1: write OPENAI_API_KEY as NAME=value"),
        (f"set OPENAI_API_KEY={SECRET}", "line 1: write OPENAI_API_KEY as NAME=value"),
        ("PULSE_PORT=1".encode("utf-16"), "it is not UTF-8 text"),
    ],
)
def test_a_wrong_line_in_the_env_file_is_named(pulseagent, written, said):
    ENV.write_bytes(written if isinstance(written, bytes) else written.encode())
    assert refusal(pulseagent).startswith(f".env: {said}")


def test_an_env_file_as_people_save_it(pulseagent):
    lines = [
        "\ufeffPULSE_LANGUAGE=zh_CN.UTF-8",
        "Our team's settings",
        "export pulse_port = '9000'  # not 8080",
        "SLACK_ALERT_CHANNEL=#告警",
        "PULSE_LOG_LEVEL=WARN",
        "OPENAI_API_KEY=   # none yet",
        "LOG_FILES=a.log, b/*.log,",
        "LOKI_URL_2=for the config file",
    ]
    ENV.write_bytes("\r\n".join(lines).encode())
    settings = load_settings()
    assert (settings.pulse_language, settings.pulse_port, settings.slack_alert_channel) == ("zh", 9000, "#告警")
    assert (settings.pulse_log_level, settings.model) == ("warning", None)
    assert settings.config.sources["files"].paths == ["a.log", "b/*.log"]
    assert pulseagent("tools").err == ""


def test_the_environment_wins_over_the_file(monkeypatch):
    ENV.write_text("PULSE_PORT=1\nPULSE_HOST=::1")
    monkeypatch.setenv("PULSE_PORT", "2")
    assert load_settings().page_url == "http://[::1]:2"


@pytest.mark.parametrize(
    ("written", "said"),
    [
        ("routes:\n  - channel: #payments\n", "line 2: channel is empty. YAML takes an unquoted #"),
        ("routes:\n  - {match: {a: b}, channel: #payments}\nlimits: {}\n", "line 2: YAML takes an unquoted #"),
        (f'{FILES}    channels: ["#a", #db]\nlimits: {{}}\n', "line 5: YAML takes an unquoted #"),
        (f"{FILES}    channels:\n      - #db\n", "line 6: channels is empty"),
        ("mcpServers:\n  a:\n    command: x\n    channels: #db\n", "line 4: channels is empty"),
        (f"{FILES}    match: {{paging: true}}", "sources.app.match.paging: YAML reads true and false"),
        (f"{FILES}    timezone: Beijing", "sources.app.timezone: "),
        (f"{FILES}    pathz: b.log", "sources.app.pathz: there is no such key"),
        (f"{FILES}{FILES}", "line 5: sources is given twice"),
        (f"{FILES}    service: *{SECRET}", "line 5: found undefined alias. Check the indentation"),
        (f"{FILES}    service: !{SECRET}", "line 5: could not determine a constructor for the tag"),
        (f"{FILES}    service: ${{UNSET}}", "it uses ${UNSET}, which is not set"),
        ("sources:\n\tapp: {}", "line 2: YAML allows no tab"),
        (FILES.replace("type: ", "type:\xa0"), "line 3: it has a no-break space"),
        (f"Our config\n---\n{FILES}", "line 2: a second document begins"),
        ("sources: {app: {type: splunk}}", "sources.app: its type must be one of 'prometheus'"),
        (f"sources: {{m: {{type: loki, url: 'me:{SECRET}@x'}}}}", "sources.m.url: must be a URL"),
        ("- a list", "it must be made of blocks"),
        ("a: " + "[" * 5000, "it is nested too deeply"),
        ("x-a: &a [*a]\nplugins: *a", "it is nested too deeply"),
        ("#" * 1_000_001, "it is larger than 1 MB"),
    ],
    ids=lambda text: text[-30:],
)
def test_a_fault_in_the_config_is_placed(pulseagent, written, said):
    CONFIG.write_text(written, "utf-8")
    assert refusal(pulseagent).startswith(f"pulseagent.yaml: {said}")


@pytest.mark.parametrize("typed", ["NO", "on", "1.10", "0755", "12:30", "2026-01-02", "1e3", "1_000", "42"])
def test_a_label_stays_as_it_was_typed(typed):
    CONFIG.write_text(f"{FILES}    match:\n      label: {typed}\n")
    assert load_settings().config.sources["app"].match == {"label": typed}


def test_numbers_and_switches_keep_their_types():
    CONFIG.write_text("""
mcpServers: {old: {command: x, disabled: yes, timeout: 2.50, env: {COLOUR: off}}}
actions:
  flip:
    description: Flip a flag
    approvers: web
    http: {url: "http://127.0.0.1/flags", body: {on: false, share: 0.50, replicas: 3, note: null}}
""")
    config = load_settings().config
    server = config.mcp_servers["old"]
    assert (server.disabled, server.timeout, server.env) == (True, 2.5, {"COLOUR": "off"})
    assert json.dumps(config.actions["flip"].http.body) == '{"on": false, "share": 0.5, "replicas": 3, "note": null}'


def test_a_config_as_people_save_it():
    written = (
        "\ufeff# ours\n---\nx-base: &base {type: FILES}\nactions:\n\nsources:\n  app: {<<: *base, paths: '${P:-a}'}\n"
    )
    CONFIG.write_bytes(written.replace("\n", "\r\n").encode())
    assert load_settings().config.sources["app"].paths == ["a"]
    assert load_settings({"P": "x', type: loki, y: '"}).config.sources["app"].paths == ["x', type: loki, y: '"]


@pytest.mark.parametrize(
    "entry",
    [
        {"command": "x", "env": {"TENCENTCLOUD_SECRET_KEY": SECRET}},
        {"command": "x", "env": {"DD_APP_KEY": SECRET}},
        {"command": "x", "env": {"DSN": f"postgresql://me:{SECRET.replace('-', '%2D')}@db/x"}},
        {"command": "x", "args": ["--token", SECRET]},
        {"command": "x", "args": [f"--api-key={SECRET}"]},
        {"url": f"http://127.0.0.1/mcp?access_token={SECRET}"},
        {"url": "http://127.0.0.1/mcp", "headers": {"Authorization": f"Bearer {SECRET}"}},
        {"url": "http://127.0.0.1/mcp", "headers": {"X-Auth": SECRET}},
    ],
)
def test_a_secret_given_to_a_server_is_hidden_wherever_it_turns_up(pulseagent, entry):
    CONFIG.write_text(json.dumps({"mcpServers": {"a": entry | {"disabled": True}}}))
    Path("leak.txt").write_text(f"the server said {SECRET} twice")
    ran = pulseagent("call", "read_document", '{"path": "leak.txt"}', PULSE_DOCUMENT_DIRS=".")
    assert "the server said [redacted] twice" in ran.out


def test_of_a_source_s_headers_only_the_secrets_are_hidden():
    headers = {"X-Scope-OrgID": "production", "X-Ours": "9f8e7d6c5b4a39281706f5e4", "X-Api-Key": "${K}"}
    CONFIG.write_text(json.dumps({"sources": {"m": {"type": "loki", "url": "http://127.0.0.1", "headers": headers}}}))
    load_settings({"K": "one-plain-word"})
    assert redact("production 9f8e7d6c5b4a39281706f5e4 one-plain-word") == "production [redacted] [redacted]"


def test_the_example_env_file_has_every_variable_and_loads():
    example = (ROOT / ".env.example").read_text()
    assert sorted(re.findall(r"^#(\w+)=", example, re.MULTILINE)) == sorted(
        [name.upper() for name in Settings.model_fields if name != "config"]
        + [each.name for each in VARIABLES.values()]
    )
    ENV.write_text(example)
    assert load_settings().model_fields_set == {"pulse_data_dir", "config"}
    ENV.write_text(re.sub(r"(?m)^#(?=\w+=)", "", example))
    CONFIG.touch()
    assert len(load_settings().config.sources) == len(VARIABLES)


def test_the_example_config_shows_every_block_and_loads():
    variables = {"MIMIR_TOKEN": "a", "TICKETS_TOKEN": "b", "ORDERS_URL": "mysql://127.0.0.1/shop"}
    config = load_settings(variables | {"PULSE_CONFIG": ROOT / "deploy/pulseagent.example.yaml"}).config
    assert config.model_fields_set == ConfigFile.model_fields.keys()
    assert config.actions["restart_service"].arguments_for({}, "cart", "resource.memory") == {"service": "cart"}
