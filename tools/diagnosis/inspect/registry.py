"""Every inspector, and running them."""

from collections.abc import Iterator, Sequence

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
)
from tools.diagnosis.inspect.inspector import Inspector
from tools.diagnosis.inspect.look import Site
from tools.kubernetes.inspectors import INSPECTORS as KUBERNETES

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
    probes.RECOGNISER,
    probes.INSPECTOR,
)


def faults_in(site: Site, inspectors: Sequence[Inspector]) -> Iterator[Fault]:
    for inspector in inspectors:
        if inspector.inspect:
            yield from inspector.inspect(site.seen)
        if inspector.each:
            for look in site.of(inspector.technology.name) if inspector.technology else site:
                yield from inspector.each(look)
