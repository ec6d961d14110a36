"""What to paste, as whole YAML documents. A name stays a value, whatever is in it."""

import re
from collections.abc import Mapping

import yaml

from tools.diagnosis.map.addresses import address_of

EXPORTERS = {  # by technology: the program, and its usual port
    "postgresql": ("postgres_exporter", 9187),
    "mysql": ("mysqld_exporter", 9104),
    "redis": ("redis_exporter", 9121),
    "memcached": ("memcached_exporter", 9150),
    "rabbitmq": ("rabbitmq_prometheus", 15692),
    "kafka": ("kafka_exporter", 9308),
}


def prometheus_source() -> str:
    return _yaml({"sources": {"metrics": {"type": "prometheus", "url": "http://localhost:9090"}}})


def log_source(service: str | None = None) -> str:
    if not service:
        return _yaml({"sources": {"logs": {"type": "files", "paths": ["/var/log/**/*.log"]}}})
    name = "-".join(_words(service)).lower()[:30].strip("-") or "app"
    files = {"type": "files", "paths": [f"/var/log/{name}/*.log"], "service": _setting(service)}
    return _yaml({"sources": {f"logs-{name}": files}})


def other_name(alias: str, name: str) -> str:
    return _yaml({"diagnosis": {"names": {alias: _setting(name)}}})


def scrape_job(job: str, host: str, port: int, labels: Mapping[str, str]) -> str:
    plain = address.host if (address := address_of(host)) else "localhost"
    target = {"targets": [f"[{plain}]:{port}" if ":" in plain else f"{plain}:{port}"]}
    return _yaml(
        {
            "scrape_configs": [
                {"job_name": job, "static_configs": [target | ({"labels": dict(labels)} if labels else {})]}
            ]
        }
    )


def down_rule(service: str, expression: str) -> str:
    name = "".join(word.capitalize() for word in _words(service)).lstrip("0123456789") or "Service"
    rule = {"alert": f"{name}Down", "expr": expression, "for": "2m", "labels": {"severity": "critical"}}
    return _yaml({"groups": [{"name": f"{service}-down", "rules": [rule]}]})


def _words(name: str) -> list[str]:
    return re.findall(r"[A-Za-z0-9]+", name)


def _setting(text: str) -> str:
    """The config file would fill in `${NAME}` from the environment."""
    return text.replace("${", "$${")


def _yaml(document: object) -> str:
    return yaml.safe_dump(document, sort_keys=False, allow_unicode=True, default_flow_style=None, width=1000)
