"""The well-known programs that a workload may run, going by its image."""

import re

from tools.kubernetes.objects.workloads import Workload

DATABASES = ("mysql", "postgresql", "mongodb")
STORES = (*DATABASES, "redis", "memcached", "rabbitmq", "kafka")

_NAMES = {
    "mysql": "mysql|mariadb|percona(?!.*(?:mongo|postgres))",
    "postgresql": "postgres(?:ql)?|postgis|timescaledb|spilo",
    "mongodb": "mongo(?:db)?",
    "redis": "redis|valkey|keydb",
    "memcached": "memcached",
    "rabbitmq": "rabbitmq",
    "kafka": "kafka",
    "nginx": "nginx|openresty",
    "haproxy": "haproxy",
}
_PATTERNS = {technology: re.compile(rf"(?<![a-z])(?:{names})(?![a-z])") for technology, names in _NAMES.items()}
_BESIDE_IT = re.compile(r"exporter|operator|client|admin|express|commander|insight|backup|proxy$|-ui\b|connect|router")


def technology_named(text: str) -> str | None:
    return next((technology for technology, pattern in _PATTERNS.items() if pattern.search(text.lower())), None)


def technology_of(workload: Workload) -> str | None:
    """That of its first container: nginx or Redis beside a program does not make it one."""
    image = next((container.image for container in workload.containers if not container.is_init), "")
    program = re.split(r"[:@]", image.rpartition("/")[2])[0]
    return None if program != "haproxy" and _BESIDE_IT.search(program) else technology_named(program)
