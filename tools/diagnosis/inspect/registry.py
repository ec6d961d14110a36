"""Every inspector, and running them."""

from collections.abc import Sequence

import structlog

from engine.result import ToolError
from tools.diagnosis.faults import Fault
from tools.diagnosis.inspect import (
    clients,
    disks,
    haproxy,
    machine,
    memcached,
    mysql,
    network,
    nginx,
    pools,
    postgres,
    probes,
    process,
    queues,
    redis,
    resources,
    runtimes,
    service,
    traces,
)
from tools.diagnosis.inspect.inspector import Inspector
from tools.diagnosis.inspect.look import Site
from tools.kubernetes.inspectors import INSPECTORS as KUBERNETES

log = structlog.get_logger()

# Of two faults that explain an alert equally well, the one found first is told.
INSPECTORS: tuple[Inspector, ...] = (
    *KUBERNETES,
    process.INSPECTOR,
    machine.INSPECTOR,
    disks.INSPECTOR,
    postgres.INSPECTOR,
    mysql.INSPECTOR,
    redis.INSPECTOR,
    memcached.INSPECTOR,
    queues.RABBITMQ,
    queues.KAFKA,
    nginx.INSPECTOR,
    haproxy.INSPECTOR,
    clients.INSPECTOR,
    pools.INSPECTOR,
    runtimes.INSPECTOR,
    resources.INSPECTOR,
    service.INSPECTOR,
    network.INSPECTOR,
    traces.INSPECTOR,
    probes.RECOGNISER,
    probes.INSPECTOR,
)


def faults_in(site: Site, inspectors: Sequence[Inspector]) -> tuple[list[Fault], list[str]]:
    """And what went wrong in inspecting. One inspector's mistake must not cost the findings of the others."""
    faults: list[Fault] = []
    mistakes = []
    for inspector in inspectors:
        name = inspector.name or getattr(inspector.inspect or inspector.each, "__module__", "")
        try:
            faults += inspector.inspect(site.seen) if inspector.inspect else ()
            for look in site.of(inspector.technology.name) if inspector.technology else site:
                faults += inspector.each(look) if inspector.each else ()
        except ToolError as error:
            mistakes.append(f"{name}: {error}")
        except Exception as error:
            log.exception("inspector_crashed", inspector=name)
            mistakes.append(f"{name}: {type(error).__name__}: {error}")
    return traces.reconciled(faults), mistakes
