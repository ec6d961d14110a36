import json
import os
import signal
import socket
import subprocess
import sys
from html.parser import HTMLParser
from pathlib import Path

import pytest
import yaml

from bot.text.times import moment
from tests.bot.backtest.recorded import fired
from tests.servers.prometheus import prometheus
from tests.support import free_port
from tests.tools.diagnosis.history import ALERTED, History
from tools.window import stamp

T = int(ALERTED.timestamp())
SECRET, PLANTED = "hunter2-hunter2", "<script>alert(1)</script>"
WINDOW = "--since", T - 1200, "--until", T + 60
RULES = [
    {
        "alert": "Errors",
        "expr": 'sum by (job) (rate(http_requests_total{code="500"}[1m])) > 1',
        "annotations": {
            "summary": "{{ $labels.job }} fails {{ $value }}",
            "runbook_url": "https://wiki.test/{{$labels.job}}",
        },
    },
    {"alert": "Tight", "expr": "process_resident_memory_bytes > 1000", "for": "1m"},
    {"alert": "Loosened", "expr": "process_resident_memory_bytes > 1e12", "for": "1m"},
]


@pytest.fixture(scope="module")
def url(tmp_path_factory):
    """Redis dies two minutes before T, and shop fails with it."""
    folder, site = tmp_path_factory.mktemp("past"), History(minutes=40)
    site.service("shop", failing=0.5)
    site.service("search")
    site.gauge("up", redis := {"job": "redis", "instance": "redis:9121"}, 1)
    site.gauge("redis_up", redis, 1, 0)
    search = {"job": "search", "instance": "search:8080"}
    alerts = [
        fired("Tight", (T - 900, T - 840), (T - 600, T - 540), **search, password=SECRET, note=PLANTED),
        fired("Loosened", (T - 2100, T - 2000), **search),
        fired("Wide", (T - 2100, T - 2000), **{f"label{n}": "x" for n in range(201)}),
        fired("RedisDown", (T - 60, T + 61), **redis),
        fired("Errors", (T - 30, T + 61), job="shop"),
    ]
    (rules := folder / "rules.yml").write_text(yaml.safe_dump({"groups": [{"name": "all", "rules": RULES}]}))
    config = {"global": {"evaluation_interval": "1y"}, "rule_files": [str(rules)]}
    with prometheus(folder, config, history="".join(alerts) + str(site)) as url:
        yield url


@pytest.fixture
def backtest(pulseagent, url):
    return lambda *flags, **variables: pulseagent("backtest", *flags, **{"PROMETHEUS_URL": url} | variables)


def write_log(*lines):
    Path("shop.log").write_text("".join(f"{stamp(moment(T + at))} {text}\n" for at, text in lines))
    return Path("shop.log").absolute()


def test_alerts_become_threads_with_their_faults_and_nothing_is_written(backtest, model):
    served = model([])
    ran = backtest(*WINDOW, "--json", POSTGRES_URL=f"postgresql://bot@127.0.0.1:{free_port()}/shop")
    assert ran.status == 0
    noise, outage = ran.json["incidents"]
    assert (noise["began"], noise["alerts"], noise["report"]["suspects"]) == (stamp(moment(T - 900)), ["Tight"], [])
    assert (outage["began"], outage["ended"]) == (stamp(moment(T - 60)), None)
    assert outage["alerts"] == ["RedisDown", "Errors"]
    assert (outage["report"]["service"], outage["report"]["suspects"][0]["fault"]["kind"]) == ("redis", "process.down")
    assert ran.json["noisy_rules"] == [{"name": "Tight", "fired": 2, "harmless": 2}]
    assert "postgres: only the present can be asked about (4 of 4 alerts)" in ran.json["not_known"]
    assert any("RedisDown is not loaded now" in each for each in outage["report"]["not_checked"])
    assert not any("may have changed" in each for each in ran.json["not_known"])
    assert "Diagnosing 4/4" in ran.err
    assert SECRET not in ran.out
    assert not served.requests
    assert [each.name for each in Path().iterdir()] == [".stdin"]


def test_what_came_later_changes_no_report(backtest):
    """The later lines would put a call on the map, and give a new error."""
    usual = [(at, "INFO served") for at in range(-2400, -60, 10)]
    later = [(at, "ERROR cannot connect to search:8080: connection refused") for at in range(-40, 60)]

    def reports(lines, until):
        ran = backtest("--since", T - 1200, "--until", until, "--json", LOG_FILES=write_log(*lines))
        return [each["report"] for each in ran.json["incidents"]]

    as_it_stood = reports(usual, T - 45)
    assert len(as_it_stood) == 2
    assert reports(usual + later, T + 60) == as_it_stood


def test_a_rule_is_tried_on_its_time_and_gives_its_annotations(backtest):
    Path("pulseagent.yaml").write_text("triage: {ignore: [RedisDown, Tight]}")
    result = backtest("--since", T - 2200, "--until", T + 60, "--json").json
    loosened, errors = (each["report"] for each in result["incidents"])
    assert any("Loosened may have changed" in each for each in loosened["not_checked"])
    assert errors["runbook"] == "https://wiki.test/shop"
    assert not result["complete"]
    assert result["not_known"][0].startswith("Alerts may be missing. Wide: labels")


@pytest.mark.parametrize(
    ("language", "said"),
    [
        ("en", ["Redis is down", "Alerts → threads: 4 → 2", "Tight: nothing had got worse in 2 of 2"]),
        ("zh", ["仍在触发", "告警 → 话题：4 → 2", "Tight: 2 次触发中有 2 次没有任何恶化"]),
    ],
)
def test_the_table_and_the_page(backtest, language, said):
    ran = backtest(*WINDOW, "--html", "page.html", PULSE_LANGUAGE=language)
    assert [each for each in said if each not in ran.out] == []
    tags, texts, parser = [], [], HTMLParser()
    parser.handle_starttag, parser.handle_data = lambda *tag: tags.append(tag), texts.append
    parser.feed(page := Path("page.html").read_text())
    names = [name for name, _ in tags]
    assert (names.count("article"), "svg" in names, "script" in names) == (2, True, False)
    assert {value for _, given in tags for name, value in given if name in ("src", "href")} == {
        "#thread-1",
        "#thread-2",
    }
    assert any(PLANTED in each for each in texts)
    assert any(said[0] in each for each in texts)
    assert SECRET not in page
    assert "url(" not in page


def test_it_says_when_there_is_less_than_was_asked_for(backtest):
    assert "Older alerts left out: 3" in backtest(*WINDOW, "--limit", 1).out
    ran = backtest("--since", "1h", "--json")
    assert (ran.status, ran.json["incidents"]) == (0, [])
    assert "No alert was found" in ran.err


@pytest.mark.parametrize(
    ("flags", "variables", "status", "said"),
    [
        (["--since", "yesterday"], {}, 2, "--since: 'yesterday' is not a time"),
        (["--since", "1h", "--until", "2h"], {}, 2, "is not before"),
        (["--since", "500d"], {}, 2, "at most 400 days"),
        (["--html", "missing/page.html"], {}, 2, "--html: no file can be written"),
        ([], {"PROMETHEUS_URL": ""}, 2, "PROMETHEUS_URL: set it"),
        ([], {"PROMETHEUS_URL": f"http://127.0.0.1:{free_port()}"}, 1, "connection refused"),
    ],
)
def test_what_cannot_be_done_is_refused(backtest, flags, variables, status, said):
    ran = backtest(*flags, **variables)
    assert (ran.status, ran.out) == (status, "")
    assert said in ran.err


def test_ctrl_c_gives_the_results_so_far(url):
    """It comes while the last alert waits for a Loki that never answers."""
    with socket.create_server(("127.0.0.1", 0)) as silent:
        loki = {"type": "loki", "url": f"http://127.0.0.1:{silent.getsockname()[1]}", "match": {"job": "shop"}}
        Path("pulseagent.yaml").write_text(json.dumps({"sources": {"silent": loki}}))
        command = [sys.executable, "-m", "bot", "backtest", *map(str, WINDOW), "--json", "--html", "page.html"]
        variables = os.environ | {"PROMETHEUS_URL": url}
        with subprocess.Popen(command, env=variables, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as run:
            silent.settimeout(60)
            with silent.accept()[0]:
                run.send_signal(signal.SIGINT)
                out, err = run.communicate(timeout=60)
    result = json.loads(out)
    assert (run.returncode, result["complete"], result["incidents"][0]["alerts"]) == (130, False, ["Tight"])
    assert "Stopped early" in err
    assert "Traceback" not in err
    assert "Stopped early" in Path("page.html").read_text()
