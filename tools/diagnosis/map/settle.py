"""Finishes the map once every source has answered, and has all that was seen speak in its names."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace

from tools.diagnosis.map.directory import Directory
from tools.diagnosis.map.mentions import attribute
from tools.diagnosis.map.naming import Naming
from tools.diagnosis.map.routes import link_proxies
from tools.diagnosis.map.sessions import place_database, with_clients
from tools.diagnosis.map.sitemap import ENDPOINT, MACHINE
from tools.diagnosis.map.spans import calls_in
from tools.diagnosis.map.technology import Technology
from tools.diagnosis.observations import Observations

_EQUALS = re.compile(r'([\w.]+)"?="([^"\\]+)"')


def settle(seen: Observations, routes: Mapping[str, set[str]], naming: Naming, known: Sequence[Technology]) -> None:
    site = seen.map
    for signal in seen.signals:
        site.add(signal.service)
    directory = Directory(site, naming, known)
    seen.databases = [
        replace(each, component=place_database(each.source, each.dialect, each.address, directory))
        for each in sorted(seen.databases, key=lambda each: each.source)
    ]
    for alias, name in naming.config.names.items():
        if name in site.components:
            site.components[name].aliases.add(alias)
    for caller, callees in naming.config.dependencies.items():
        for callee in callees:
            site.link(directory.resolve(caller), directory.resolve(callee), "settings")

    directory = Directory(site, naming, known)
    seen.databases = [with_clients(each, directory) for each in seen.databases]
    for caller, callee in sorted(calls_in(seen.requests)):
        site.link(caller, callee, "request ids")
    link_proxies(routes, directory)
    for complaint in seen.complaints:
        attribute(complaint, directory)
    if proxy := directory.sole(*(each.name for each in known if each.is_proxy)):
        for endpoint in site.of(ENDPOINT):
            if all(target.instance.startswith("http") for target in endpoint.targets):
                site.link(endpoint.name, proxy, "the only proxy")
    seen.changes = [replace(c, service=directory.guess(c.service) or naming.canonical(c.service)) for c in seen.changes]


def subject_of(labels: Mapping[str, str], expression: str | None, directory: Directory) -> str | None:
    """A rule that sums its labels away still says in its selectors, or by its metrics, what it watches."""
    subject = directory.subject(labels)
    if not expression or subject in directory.site.components or directory.naming.reports_on_others(labels):
        return subject
    selected = directory.subject(dict(_EQUALS.findall(expression)))
    if selected in directory.site.components:
        return selected
    watched = [each.name for each in directory.technologies if any(prefix in expression for prefix in each.prefixes)]
    return directory.sole(*watched) or (directory.sole(MACHINE) if "node_" in expression else None) or subject
