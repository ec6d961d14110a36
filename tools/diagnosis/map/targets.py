"""Draws the map from what is scraped or pushed: names, technologies, addresses, machines, and some of the calls."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass

from tools.diagnosis.map.addresses import Address, address_of
from tools.diagnosis.map.directory import Directory
from tools.diagnosis.map.naming import JOB_LABELS, Naming, first_of, is_machine_reporter
from tools.diagnosis.map.sitemap import ENDPOINT, MACHINE, SERVICE, Component, SiteMap, Target
from tools.diagnosis.map.technology import Technology
from tools.prometheus.client import Series

ALIVE = re.compile(r"([a-z]+)_up")  # how an exporter says that it could reach what it stands for

_PORT_LABELS = ("tcp_port",)
_PORT_METRIC = re.compile(r"\w+_(?:settings|variables)_port")
_ADDRESS_LABELS = ("server", "addr")
_UUID = re.compile(r"[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}")  # OpenTelemetry's usual instance, and no host


@dataclass(frozen=True)
class _Scraped:
    labels: dict[str, str]  # of its `up`
    signs: list[Series]
    technology: str
    target: Target

    @property
    def address(self) -> Address | None:
        instance = self.target.instance
        return None if _UUID.fullmatch(instance) else (address := address_of(instance)) and address.plain


def signs_among(names: Collection[str], technologies: Iterable[Technology]) -> set[str]:
    """The metrics that `draw` wants."""
    signs = {"up", *(sign for technology in technologies for sign in technology.signs)}
    return {name for name in names if name in signs or ALIVE.fullmatch(name)}


def draw(site: SiteMap, series: Sequence[Series], source: str, naming: Naming, known: Sequence[Technology]) -> None:
    by_target = defaultdict(list)
    for sign in series:
        if "instance" in sign.labels or "job" in sign.labels:
            by_target[sign.labels.get("job", ""), sign.labels.get("instance", "")].append(sign)
    scraped = [_recognise(its, source, naming, known) for _, its in sorted(by_target.items())]
    naming.tell_apart(each.target.job for each in scraped if naming.owner_label(each.labels) == "job")
    placed = [(each, _add(site, each, naming)) for each in scraped if each.technology != ENDPOINT]

    machines = {each.address.host: c.name for each, c in placed if each.technology == MACHINE and each.address}
    for each, component in placed:
        if each.technology != MACHINE and each.address and each.address.host in machines:
            component.machines.add(machines[each.address.host])
    directory = Directory(site, naming, known)
    for each, component in placed:
        _link(each, component.name, directory)
    for each in scraped:
        if each.technology == ENDPOINT:
            _add_probe(each, directory)


def _recognise(series: list[Series], source: str, naming: Naming, known: Sequence[Technology]) -> _Scraped:
    labels = next((each.labels for each in series if each.labels["__name__"] == "up"), series[0].labels)
    labels = {label: value for label, value in labels.items() if label != "__name__"}
    metrics = {each.labels["__name__"] for each in series}
    stands_for = next((found[1] for metric in sorted(metrics) if (found := ALIVE.fullmatch(metric))), None)
    technology = next((each.name for each in known if not metrics.isdisjoint(each.signs)), None)
    if not technology:  # its exporter has been away for hours, or is not one that we know
        name = naming.service_of(labels) or ""
        called = next((each.name for each in known if each.is_called(name)), None)
        technology = MACHINE if is_machine_reporter(labels) else called or SERVICE
    is_exporter = technology in (MACHINE, ENDPOINT) or "exporter" in labels.get("job", "")
    # A program may well call one of its own gauges `database_up`.
    is_exporter |= bool(stands_for) and (technology != SERVICE or str(stands_for) in labels.get("job", ""))
    target = Target(labels.get("job", ""), labels.get("instance", ""), source, is_exporter)
    return _Scraped(labels, series, technology, target)


def _add(site: SiteMap, scraped: _Scraped, naming: Naming) -> Component:
    target, address = scraped.target, scraped.address
    name = _machine_name(scraped, naming) if scraped.technology == MACHINE else _own_name(scraped, naming)
    if name in site.components and scraped.technology not in (SERVICE, site.components[name].technology):
        taken = site.components[name].targets and site.components[name].technology == SERVICE
        name = f"{name}-{scraped.technology}" if taken else name  # a team's label on its service and its database
    component = site.add(name, scraped.technology, target.job)
    component.targets.append(target)
    if address:
        component.aliases.add(address.host)
        if not target.is_exporter or scraped.technology == MACHINE:
            component.aliases.add(str(address))
        if not target.is_exporter and scraped.technology == SERVICE and address.port:
            component.ports.add(address.port)
    for own in _own_addresses(scraped) if scraped.technology not in (SERVICE, MACHINE) else ():
        component.aliases.add(str(own))
        component.ports.add(own.port or 0)
    component.aliases.discard(name)
    return component


def _own_name(scraped: _Scraped, naming: Naming) -> str:
    return naming.service_of(scraped.labels) or scraped.target.job or scraped.target.instance


def _machine_name(scraped: _Scraped, naming: Naming) -> str:
    address = scraped.address
    if label := first_of(("node", "nodename", "host", "hostname"), scraped.labels):
        return naming.canonical(scraped.labels[label])
    own = next((each.labels["nodename"] for each in scraped.signs if each.labels.get("nodename")), None)
    unnamed = address and not address.is_named and address.host not in naming.config.names
    return naming.canonical(own if own and unnamed else scraped.target.instance or scraped.target.job)


def _own_addresses(scraped: _Scraped) -> Iterable[Address]:
    """Where the program itself listens, which only its exporter's figures tell."""
    for sign in scraped.signs:
        ports = [sign.labels[label] for label in _PORT_LABELS if sign.labels.get(label, "").isdecimal()]
        ports += [f"{sign.points[-1][1]:.0f}"] if _PORT_METRIC.fullmatch(sign.labels["__name__"]) else []
        yield from (Address(scraped.address.host, int(p)) for p in ports if scraped.address and p.isdecimal())
        if scraped.target.is_exporter and "backend" not in sign.labels:
            found = (address_of(sign.labels.get(label, "")) for label in _ADDRESS_LABELS)
            yield from (address.plain for address in found if address and address.port)


def _link(scraped: _Scraped, name: str, directory: Directory) -> None:
    if not (technology := directory.technology_of(name)):
        return
    for labels in (sign.labels for sign in scraped.signs):
        for value in filter(None, map(labels.get, technology.caller_labels)):
            if (caller := directory.guess(value)) and directory.site.components[caller].technology == SERVICE:
                directory.site.link(caller, name, f"a name in {labels['__name__']}")
        upstreams = list(filter(None, map(labels.get, technology.callee_labels)))
        if callee := next((found for found in map(directory.guess, upstreams) if found not in (None, name)), None):
            directory.site.link(name, callee, "its upstreams")
            directory.site.add(callee, SERVICE, *(each for each in upstreams if not directory.find(each)))


def _add_probe(scraped: _Scraped, directory: Directory) -> None:
    """A probe watches whatever is at its address. At an unknown one, that is taken to be the site's front door."""
    site, address, instance = directory.site, scraped.address, scraped.target.instance
    label = directory.naming.owner_label(scraped.labels)
    proxy = directory.sole(*(each.name for each in directory.technologies if each.is_proxy))
    name = directory.at(address) if address else None
    if not name and label and label not in JOB_LABELS:
        name = directory.resolve(scraped.labels[label])
    if not name and proxy and address and not address.is_named and address.host in site.components[proxy].aliases:
        name = proxy
    if not name and address and (store := directory.technology_at(address)):
        there = directory.naming.canonical(instance) if address.is_named else directory.sole(store.name)
        name = site.add(there or store.name, store.name).name
    if not name:
        name = directory.naming.canonical(instance) if not address or address.is_named else str(address)
        site.add(name, ENDPOINT)
    site.add(name, SERVICE, instance, str(address or "")).targets.append(scraped.target)
