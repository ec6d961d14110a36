"""The Debian packages that the sites are made of."""

import shutil

from benchmarks.lab.host import PATH
from benchmarks.lab.programs import POSTGRES_PROGRAMS


def _exporters(*kinds: str) -> dict[str, str]:
    return {f"prometheus-{kind}-exporter": f"prometheus-{kind}-exporter" for kind in kinds}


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
}


def missing(*needs: dict[str, str]) -> list[str]:
    """Each of `needs` maps a package to a program in it."""
    return sorted({name for need in needs for name, program in need.items() if not shutil.which(program, path=PATH)})
