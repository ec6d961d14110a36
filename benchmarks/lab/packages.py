"""The Debian packages that the sites are made of."""

import shutil
from pathlib import Path

from benchmarks.lab.host import PATH
from benchmarks.lab.programs import POSTGRES_PROGRAMS


def _exporters(*kinds: str) -> dict[str, str]:
    return {f"prometheus-{kind}-exporter": f"prometheus-{kind}-exporter" for kind in kinds}


def _libraries(*names: str) -> dict[str, str]:
    return {name: f"/usr/share/doc/{name}" for name in names}


REPLAY = {"prometheus": "prometheus", "util-linux": "setpriv"}
_EVERY_SITE = {
    **REPLAY,
    "prometheus-alertmanager": "prometheus-alertmanager",
    "iproute2": "ip",
    **_exporters("node", "process", "blackbox"),
}
SITE = {
    "one": {
        **_EVERY_SITE,
        "nginx": "nginx",
        "redis-server": "redis-server",
        "postgresql": str(POSTGRES_PROGRAMS / "postgres"),
        "e2fsprogs": "mkfs.ext4",
        **_exporters("nginx", "redis", "postgres"),
    },
    "two": {
        **_EVERY_SITE,
        "haproxy": "haproxy",
        "rsyslog": "rsyslogd",
        "memcached": "memcached",
        "mariadb-server": "mariadbd",
        "rabbitmq-server": "rabbitmq-server",
        "openssl": "openssl",
        "nftables": "nft",
        **_exporters("mysqld"),
    },
    "three": {
        **_EVERY_SITE,
        "nginx": "nginx",
        "redis-server": "redis-server",
        "postgresql": str(POSTGRES_PROGRAMS / "postgres"),
        "mariadb-server": "mariadbd",
        "golang-go": "go",
        "puma": "puma",
        **_libraries("golang-github-prometheus-client-golang-dev", "golang-github-lib-pq-dev"),
        **_libraries("ruby-sinatra", "ruby-mysql2", "ruby-redis", "ruby-prometheus-client-mmap"),
        **_exporters("nginx", "redis", "postgres", "mysqld"),
    },
}
SITE["traced"] = SITE["two"]


def missing(*needs: dict[str, str]) -> list[str]:
    """Each of `needs` maps a package to a program in it, or to a folder of its own."""
    return sorted({name for need in needs for name, part in need.items() if not _is_there(part)})


def _is_there(part: str) -> bool:
    return Path(part).exists() if part.startswith("/") else bool(shutil.which(part, path=PATH))
