"""Prometheus, Alertmanager and the exporters."""

import shutil
import signal
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import requests
import yaml

from benchmarks.lab.host import SETTINGS, Host, Program

PROMETHEUS = "http://127.0.0.1:9090"
ALERTMANAGER = "http://127.0.0.1:9093"
RULES = SETTINGS / "rules"

Job = dict[str, Any]


def job(name: str, *targets: str, **labels: str) -> Job:
    return {"job_name": name, "static_configs": [{"targets": list(targets), "labels": labels}]}


def probe_job(name: str, module: str, prober: str, *targets: str) -> Job:
    relabelling = [
        {"source_labels": ["__address__"], "target_label": "__param_target"},
        {"source_labels": ["__param_target"], "target_label": "instance"},
        {"target_label": "__address__", "replacement": prober},
    ]
    probing = {"metrics_path": "/probe", "params": {"module": [module]}, "relabel_configs": relabelling}
    return job(name, *targets) | probing


def exporter(host: Host, kind: str, address: str, *options: str, **environment: str) -> None:
    name, (machine, port) = f"{kind}-exporter", address.split(":")
    command = [f"prometheus-{name}", f"--web.listen-address={address}", *options]
    host.run(name, Program(command, host.console(name), (machine, int(port)), environment=environment))


def node_exporter(host: Host, address: str) -> None:
    collectors = ["cpu", "filesystem", "loadavg", "meminfo", "netdev", "netstat", "stat", "uname", "vmstat"]
    options = ["--collector.disable-defaults", *(f"--collector.{name}" for name in collectors)]
    exporter(host, "node", address, *options, "--collector.filesystem.mount-points-exclude=^/([^s]|sys|srv$)")


def process_exporter(host: Host, address: str, programs: list[str], named_by: str = "{{.ExeBase}}") -> None:
    apps = {"name": "{{.Matches.app}}", "cmdline": [r"/srv/apps/(?P<app>\w+)\.py"]}
    groups = [apps, {"name": named_by, "comm": programs}]
    settings = host.write("process-exporter.yml", yaml.safe_dump({"process_names": groups}))
    exporter(host, "process", address, f"--config.path={settings}", "--threads=false", "--gather-smaps=false")


def blackbox_exporter(host: Host, address: str, authority: Path | None = None) -> None:
    ipv4 = {"preferred_ip_protocol": "ip4"}
    tls = {"tls_config": {"ca_file": str(authority)}} if authority else {}
    modules = {"http_2xx": {"prober": "http", "http": ipv4 | tls}, "tcp_connect": {"prober": "tcp", "tcp": ipv4}}
    settings = host.write("blackbox.yml", yaml.safe_dump({"modules": modules}))
    exporter(host, "blackbox", address, f"--config.file={settings}", "--timeout-offset=0.2")


def _on_path(program: str) -> str:
    """That of whoever started the lab, so that another version can be put first."""
    return shutil.which(program) or program


def alertmanager(host: Host, group_by: list[str], webhooks: list[str]) -> None:
    route = {"receiver": "on-call", "group_by": group_by, "group_wait": "2s", "group_interval": "4s"}
    receiver = {"name": "on-call", "webhook_configs": [{"url": url} for url in webhooks]}
    settings = host.write("alertmanager.yml", yaml.safe_dump({"route": route, "receivers": [receiver]}))
    command = [
        _on_path("prometheus-alertmanager"),
        f"--config.file={settings}",
        f"--storage.path={SETTINGS}/alertmanager",
        "--web.listen-address=127.0.0.1:9093",
        "--cluster.listen-address=",
    ]
    host.run("alertmanager", Program(command, host.console("alertmanager"), ("127.0.0.1", 9093)))


def prometheus(host: Host, jobs: list[Job], rules: Path) -> None:
    for folder in (RULES, host.folder / "rules"):
        folder.mkdir()
        shutil.copy(rules, folder / "alerts.yml")
    settings = {
        "global": {"scrape_interval": "2s", "evaluation_interval": "2s"},
        "rule_files": [f"{RULES}/*.yml"],
        "alerting": {"alertmanagers": [{"static_configs": [{"targets": ["127.0.0.1:9093"]}]}]},
        "scrape_configs": jobs,
    }
    command = [
        _on_path("prometheus"),
        f"--config.file={host.write('prometheus.yml', yaml.safe_dump(settings))}",
        f"--storage.tsdb.path={host.folder}/tsdb",
        "--web.listen-address=127.0.0.1:9090",
        "--rules.alert.resend-delay=5s",  # the alert of a rule that is removed ends after four of these
    ]
    host.run("prometheus", Program(command, host.console("prometheus"), ("127.0.0.1", 9090)))


@contextmanager
def added_rule(host: Host, alert: str, expression: str, summary: str) -> Iterator[None]:
    """Somebody adds an alert rule, and later takes it out. The recording keeps it."""
    rule = {"alert": alert, "expr": expression, "for": "10s"}
    rule |= {"labels": {"severity": "warning"}, "annotations": {"summary": summary}}
    path = RULES / f"{alert}.yml"
    path.write_text(yaml.safe_dump({"groups": [{"name": alert, "rules": [rule]}]}))
    shutil.copy(path, host.folder / "rules")
    host.processes["prometheus"].send_signal(signal.SIGHUP)
    yield
    path.unlink()
    host.processes["prometheus"].send_signal(signal.SIGHUP)


def ask_prometheus(path: str) -> Any:
    response = requests.get(f"{PROMETHEUS}/api/v1/{path}", timeout=30)
    response.raise_for_status()
    return response.json()["data"]


def open_alerts() -> set[str]:
    """The names of the alerts that are pending or firing."""
    alerts = ask_prometheus("alerts")["alerts"] + requests.get(f"{ALERTMANAGER}/api/v2/alerts", timeout=30).json()
    return {alert["labels"]["alertname"] for alert in alerts}
