import asyncio
import json
import os
import pty
import re
import select
import stat
import subprocess
import sys
import termios
import time
from pathlib import Path
from urllib.parse import parse_qs, unquote, urlsplit

import pytest
import yaml
from aiohttp import web
from hypothesis import example, given
from hypothesis import strategies as st

from bot.settings import load_settings
from bot.settings.env_file import env_line, read_env_file
from tests.bot.harness import ADA, BOB, alert, running_bot, write_outage
from tests.fakes.model import calls, fake_model
from tests.fakes.slack import fake_slack
from tests.servers.prometheus import alertmanager, prometheus
from tests.support import ROOT, eventually, free_port, need, serving

TOPICS = ("language", "prometheus", "alertmanager", "logs", "database", "model", "slack", "action", "address")
FILES = (Path(".env"), Path("pulseagent.yaml"))


def answers(**given):
    """Enter for each topic that is not given."""
    assert given.keys() <= set(TOPICS)
    return "".join(f"{line}\n" for topic in TOPICS for line in given.get(topic, [""]))


@pytest.fixture
def init(pulseagent):
    return lambda variables=None, **given: pulseagent("init", stdin=answers(**given), **variables or {})


def written():
    return read_env_file(Path(".env"), ())


def nothing_is_written():
    return not any(map(os.path.lexists, FILES))


@pytest.fixture
def programs(monkeypatch):
    """Stand-ins that know the services cart, payments and payments-api, and note each call in `calls`."""
    folder = Path("bin").absolute()
    folder.mkdir()
    for name in ("systemctl", "docker", "kubectl"):
        (folder / name).write_text(
            f'#!/bin/sh\necho "{name} $*" >> "{folder}/calls"\n'
            'case "$*" in *[\\ /]cart | *[\\ /]payments | *[\\ /]payments-api) exit 0;; esac\n'
            'echo "no such thing"; exit 1\n'
        )
        (folder / name).chmod(0o755)
    monkeypatch.setenv("PATH", f"{folder}:{os.environ['PATH']}")
    return lambda: (folder / "calls").read_text().splitlines()


def test_every_answer_is_tried_and_doctor_then_passes(init, pulseagent, beside, tmp_path):
    model, slack = beside(fake_model(lambda body: calls(("confirm", {})))), beside(fake_slack())
    tokens = [slack.env["SLACK_APP_TOKEN"], slack.env["SLACK_BOT_TOKEN"]]
    logs, key = "my logs #1/$app's ${HOME}.log", "sk-a#b$c${HOME}'d\"e\\f g"
    Path(logs).parent.mkdir()
    Path(logs).write_text("2026-03-04T05:06:07Z INFO started\n")
    with prometheus(tmp_path / "p") as metrics, alertmanager(tmp_path / "a") as alerts:
        ran = init(
            {"SLACK_API_URL": slack.env["SLACK_API_URL"]},
            prometheus=[metrics],
            alertmanager=[alerts],
            logs=[logs],
            model=[model.url, key, model.name],
            slack=["y", "", *tokens, "#alerts"],
        )
        assert ran.status == 0, ran.out + ran.err
        tried = set(re.findall(r"^(?:ok|warning) +([^:]+):", ran.out, re.MULTILINE))
        assert tried >= {"prometheus", "alertmanager", "files", "model", "Slack bot token", "Slack channel #alerts"}
        assert pulseagent("doctor").status == 0
    settings = load_settings()
    assert (settings.openai_api_key, settings.config.sources["files"].paths) == (key, [logs])
    assert (settings.slack_alert_channel, settings.slack_api_url) == ("#alerts", slack.env["SLACK_API_URL"])
    assert stat.S_IMODE(Path(".env").stat().st_mode) == 0o600
    assert not [secret for secret in (key, *tokens) if secret in ran.out + ran.err + FILES[1].read_text()]
    assert not slack.messages


@given(st.text(st.sampled_from("ab #$'\"\\{}:-=`!中"), min_size=1) | st.text(min_size=1).filter(str.isprintable))
@example("${HOME}")
@example("$${A:-b}\\'")
@example("#alerts")
def test_any_value_loads_back_the_same(value):
    Path(".env").write_text(f"{env_line('A', value)}\n{env_line('B', 'next')}\n", encoding="utf-8")
    assert written() == {"A": value, "B": "next"}


def test_with_all_skipped_it_tries_nothing_that_the_environment_names(init, beside):
    asked = []

    async def note(request):
        asked.append(request.path)
        return web.Response(status=500)

    server = web.Application()
    server.router.add_route("*", "/{path:.*}", note)
    url = beside(serving(server))
    Path("app.log").write_text("2026-03-04T05:06:07Z INFO started\n")
    ran = init({"PROMETHEUS_URL": url, "OPENAI_BASE_URL": url}, logs=["app.log"], action=["systemd", "-"])
    assert (ran.status, asked) == (0, [])
    assert written() == {"PULSE_LANGUAGE": "en", "LOG_FILES": "app.log"}
    assert re.search("also sets OPENAI_BASE_URL, PROMETHEUS_URL, .*win over", ran.out)
    assert not Path("data").exists()


def test_a_key_in_the_environment_is_not_sent_to_the_provider_that_is_typed(init, beside):
    keys = []

    async def refuse(request):
        keys.append(request.headers["Authorization"])
        return web.json_response({"error": "who?"}, status=401)

    server = web.Application()
    server.router.add_route("*", "/{path:.*}", refuse)
    init({"OPENAI_API_KEY": "sk-for-another"}, model=[beside(serving(server)), "", "small", "skip"])
    assert set(keys) == {"Bearer none"}


def test_a_failing_answer_is_corrected_kept_or_skipped_and_a_malformed_one_cannot_be_kept(init):
    closed = f"127.0.0.1:{free_port()}"
    Path("app.log").write_text("2026-03-04T05:06:07Z INFO started\n")
    ran = init(
        prometheus=["localhost:9090", "k", "c", f"http://{closed}", "k"],
        alertmanager=[f"http://{closed}", "s"],
        logs=["ap.log", "", "app.log"],
    )
    assert "PROMETHEUS_URL: must be a URL" in ran.out
    assert "Type one of: c/s." in ran.out
    assert "no readable file matches ap.log" in ran.out
    assert written() == {"PULSE_LANGUAGE": "en", "PROMETHEUS_URL": f"http://{closed}", "LOG_FILES": "app.log"}


@pytest.mark.parametrize(("scheme", "name"), [("postgresql", "postgres"), ("mysql", "mysql")])
def test_a_password_is_asked_apart_and_outlives_a_correction_unseen(init, scheme, name):
    password, place = " p@ss:/#%41'$ ", f"127.0.0.1:{free_port()}"
    ran = init(database=[f"{scheme}://me@{place}/typo", password, "c", f"{scheme}://me@{place}/shop", "", "k"])
    url = urlsplit(load_settings().config.sources[name].url)
    assert (unquote(url.password), url.path) == (password, "/shop")
    assert f"[{scheme}://me@{place}/typo]" in ran.out
    assert "ss:" not in ran.out + ran.err
    assert url.password not in ran.out + ran.err


def test_a_line_that_is_not_text_or_too_long_is_asked_again(pulseagent):
    ran = pulseagent("init", stdin=b"\n\xff\xfe\n\x1b[A\n" + b"x" * 50_000 + b"\n" * 9)
    assert (ran.status, ran.out.count("Type it again")) == (0, 3)
    assert written() == {"PULSE_LANGUAGE": "en"}


@pytest.mark.parametrize("file", FILES)
@pytest.mark.parametrize("make", [lambda path: path.write_text("mine"), lambda path: path.symlink_to("gone")])
def test_it_refuses_before_any_question_where_a_file_is_there(init, file, make):
    make(file)
    ran = init()
    assert (ran.status, ran.out) == (1, "")
    assert f"overwrites nothing, and this folder already has {file}." in ran.err
    assert [each for each in FILES if os.path.lexists(each)] == [file]
    assert not Path("gone").exists() if file.is_symlink() else file.read_text() == "mine"


def test_a_file_that_appears_meanwhile_is_left_and_the_other_is_not_written(pulseagent, beside):
    async def write_config(request):
        Path("pulseagent.yaml").write_text("mine")
        return web.json_response([])

    server = web.Application()
    server.router.add_get("/api/v2/alerts", write_config)
    ran = pulseagent("init", stdin=answers(alertmanager=[beside(serving(server))]) + "n\n")
    assert (ran.status, "Your answers are still here" in ran.out) == (1, True)
    assert (Path("pulseagent.yaml").read_text(), Path(".env").exists()) == ("mine", False)


def test_input_that_ends_early_writes_nothing(pulseagent):
    for lines in range(len(TOPICS)):
        ran = pulseagent("init", stdin="\n" * lines)
        assert (ran.status, nothing_is_written()) == (1, True)
        assert "Nothing was written" in ran.err


def test_it_goes_on_in_chinese(init):
    ran = init(language=["zh"], logs=["gone.log", "k"])
    assert "失败    files: 没有与 gone.log 匹配的可读文件" in ran.out
    assert "已写入 .env" in ran.out
    assert load_settings().pulse_language == "zh"


def test_the_link_holds_the_manifest(init):
    link = urlsplit(re.search(r"^https://\S+$", init().out, re.MULTILINE)[0])
    query = parse_qs(link.query)
    assert (link.netloc, link.path, query["new_app"]) == ("api.slack.com", "/apps", ["1"])
    assert json.loads(query["manifest_json"][0]) == yaml.safe_load((ROOT / "deploy/slack-manifest.yaml").read_text())


@pytest.mark.parametrize(
    ("typed", "url", "host"),
    [
        ([""], "http://127.0.0.1:8080", "127.0.0.1"),
        (["8081", "bot:99999", "[::1]:8081"], "http://[::1]:8081", "::1"),
        (["bot.internal:9000"], "http://bot.internal:9000", "0.0.0.0"),
    ],
)
def test_amtool_takes_the_receiver_and_the_pager_is_still_paged(init, typed, url, host):
    amtool = need("amtool", install="apt-get install prometheus-alertmanager")
    ran = init(address=typed)
    added = yaml.safe_load(re.search(r"^route:\n.*?\n\n", ran.out, re.DOTALL | re.MULTILINE)[0])
    config = {"route": {"receiver": "pager"} | added["route"], "receivers": [{"name": "pager"}, *added["receivers"]]}
    Path("alertmanager.yml").write_text(yaml.safe_dump(config))
    subprocess.run([amtool, "check-config", "alertmanager.yml"], check=True, capture_output=True)
    routed = subprocess.check_output([amtool, "config", "routes", "test", "--config.file=alertmanager.yml", "a=b"])
    assert routed.split() == [b"pulseagent,pager"]

    settings, [hook] = load_settings(), added["receivers"][0]["webhook_configs"]
    assert (hook["url"], settings.pulse_host, settings.pulse_port) == (f"{url}/api/alerts", host, urlsplit(url).port)
    tokens = {settings.pulse_api_token, settings.pulse_webhook_token} - {None}
    assert (len(tokens), "http_config" in hook) == ((0, False) if settings.is_loopback else (2, True))
    assert not [token for token in tokens if token in ran.out]


@pytest.mark.parametrize(
    ("typed", "restart"),
    [
        (["systemd", "cart payments.service"], "systemctl restart payments"),
        (
            ["compose", "/srv/my shop.yaml", "payments=payments-api"],
            "docker compose --file /srv/my shop.yaml restart payments-api",
        ),
        (
            ["kubernetes", "shop", "prod", "payments"],
            "kubectl --context=prod --namespace=shop rollout restart deployment/payments",
        ),
    ],
)
def test_a_report_gets_the_button_and_only_an_approver_restarts(init, programs, typed, restart):
    write_outage("payments", "connection pool exhausted", ("storefront", "cart"))
    ran = init(logs=["logs/*.log"], action=[*typed, f"{ADA.id}, terminal"])
    assert ran.status == 0, ran.out

    def restarts():
        return [call for call in programs() if " restart " in call]

    async def approve():
        async with running_bot(yaml.safe_load(FILES[1].read_text())) as bot:
            await bot.post(alert(service="storefront"))
            [key] = [key for key, card in (await bot.cards()).items() if "Approve" in [b.label for b in card.buttons]]
            await bot.press(key, "Approve", BOB)
            await bot.idle()
            assert restarts() == []
            await bot.press(key, "Approve", ADA)
            assert await eventually(restarts) == [restart]

    asyncio.run(approve())


def test_the_restart_is_not_offered_for_what_it_cannot_mend(init, programs):
    init(action=["systemd", "cart", ""])
    action = load_settings().config.actions["restart_service"]
    assert action.arguments_for({}, "cart", "process.down") == {"service": "cart"}
    assert action.arguments_for({}, "cart", "process.crashing", by_deploy=True) is None
    assert action.arguments_for({}, "cart", "resource.disk") is None
    assert action.arguments_for({}, "payments", "process.down") is None


def test_it_says_what_would_keep_the_button_away(init, programs, beside):
    slack = beside(fake_slack())
    write_outage()
    ran = init(
        {"SLACK_API_URL": slack.env["SLACK_API_URL"]},
        logs=["logs/*.log"],
        slack=["y", "", slack.env["SLACK_APP_TOKEN"], slack.env["SLACK_BOT_TOKEN"], "#alerts"],
        action=["systemd", "--now", "{service}", "payments-api nginx", "@ada", "web", "s"],
    )
    for said in (
        "--now is no service's name",
        "braces stand for a parameter",
        "@ada is not a Slack user's",
        "nginx: systemctl cat nginx: systemctl exited with status 1. no such thing",
        "Write COMPONENT=payments-api. The components are: payments, storefront.",
        "no approver is in Slack",
    ):
        assert said in ran.out
    assert (ran.status, load_settings().config.actions) == (0, {})


class Terminal:
    """The real process, with a pseudo-terminal as its controlling one."""

    def __init__(self):
        self.keys, self.screen = pty.openpty()
        self.shown, self._read = "", b""
        start = "import os, runpy; os.login_tty(0); runpy.run_module('bot', run_name='__main__')"
        environment = os.environ | {"PYTHONPATH": str(ROOT), "PYTHONUTF8": "1"}
        streams = dict.fromkeys(("stdin", "stdout", "stderr"), self.screen)
        self.process = subprocess.Popen([sys.executable, "-c", start, "init"], env=environment, **streams)

    def wait_for(self, pattern):
        deadline = time.monotonic() + 90
        while not re.search(pattern, self.shown):
            assert time.monotonic() < deadline, f"{pattern} never showed:\n{self.shown}"
            if select.select([self.keys], [], [], 0.1)[0]:
                self._read += os.read(self.keys, 65536)
                self.shown = self._read.decode(errors="replace")
            assert "Traceback" not in self.shown, self.shown

    def answer(self, question, keys):
        self.wait_for(f"{question}[^\n]*: $")
        os.write(self.keys, keys.encode())

    def reach_the_password(self):
        for question in ("Language", "Prometheus", "Alertmanager", "Logs"):
            self.answer(question, "\n")
        self.answer("A database", f"postgresql://me@127.0.0.1:{free_port()}/shop\n")

    @property
    def echoes(self):
        return bool(termios.tcgetattr(self.keys)[3] & termios.ECHO)


@pytest.fixture
def terminal():
    terminal = Terminal()
    yield terminal
    terminal.process.kill()
    terminal.process.wait()
    os.close(terminal.keys)
    os.close(terminal.screen)


def test_on_a_terminal_a_secret_is_never_seen(terminal):
    terminal.reach_the_password()
    terminal.answer("Its password", "opensesame\n")
    terminal.answer("Correct it", "k\n")
    for question in ("A model", "Connect Slack", "A report", "The host"):
        terminal.answer(question, "\n")
    terminal.wait_for("pulseagent run")
    assert terminal.process.wait(60) == 0
    assert "postgresql://me@127.0.0.1" in terminal.shown
    assert "opensesame" not in terminal.shown
    assert ":opensesame@" in written()["POSTGRES_URL"]


def test_ctrl_c_in_a_secret_writes_nothing_and_gives_the_echo_back(terminal):
    terminal.reach_the_password()
    terminal.wait_for("Its password")
    assert not terminal.echoes
    terminal.answer("Its password", "open\x03")
    terminal.wait_for("Stopped. Nothing was written")
    assert (terminal.process.wait(60), nothing_is_written(), terminal.echoes) == (130, True, True)


@pytest.mark.parametrize(("path", "variable"), [("/loki", "LOKI_URL"), ("/opensearch-logs*", "OPENSEARCH_URL")])
def test_the_url_of_logs_tells_whose_it_is(init, path, variable):
    url = f"http://127.0.0.1:{free_port()}{path}"
    init(logs=[url, "k"])
    assert written() == {"PULSE_LANGUAGE": "en", variable: url}
