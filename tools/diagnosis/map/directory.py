"""Finds the component that a name, an address, a log or a set of labels means."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from tools.diagnosis.map.addresses import Address, address_of
from tools.diagnosis.map.naming import JOB_LABELS, Naming
from tools.diagnosis.map.sitemap import MACHINE, SERVICE, SiteMap
from tools.diagnosis.map.technology import Technology

# What is put around a service's name, for one of its replicas, roles or accounts, or for a proxy's pool of them.
_AFFIXES = re.compile(
    r"^(?:be|bk|backend|upstream|srv|svc)-|[-@]?\d+$|\.service$|\.\w+$"
    r"|-(?:[a-c]|app|service|svc|server|servers|backend|be|pool|upstream|user|rw|ro|db|prod|production)$"
)
_SAYS_NOTHING = {
    *("app", "application", "api", "web", "http", "server", "service", "svc", "daemon", "main", "prod", "production"),
    *("log", "json", "out", "err", "error", "errors", "stdout", "stderr", "access", "debug", "console", "requests"),
    *("gunicorn", "uvicorn", "uwsgi", "puma", "unicorn", "rails", "django", "flask", "node", "pm2", "php", "fpm"),
    *("tomcat", "catalina", "spring", "jvm", "java", "go"),
}
_SYSTEM_LOG = re.compile(r"syslog|messages|kern|kernel|dmesg|daemon|systemd")

MAX_TEXT_LENGTH = 4000
_WORD = re.compile(r"[A-Za-z0-9][\w.:-]*", re.ASCII)


class Directory:
    """Knows the map as it was when this was made."""

    def __init__(self, site: SiteMap, naming: Naming, technologies: Sequence[Technology] = ()) -> None:
        self.site, self.naming, self.technologies = site, naming, technologies
        self._targets = {(t.job, t.instance): name for name, each in site.components.items() for t in each.targets}
        self._names = {_spelt(name): name for name in site.components}
        self._by_label: dict[tuple[str, str], str] = {}
        self._aliases: dict[str, set[str]] = defaultdict(set)
        for name, component in site.components.items():
            for alias in component.aliases:
                self._aliases[_spelt(alias)].add(name)

    def resolve(self, name: str) -> str:
        """A name that is not on the map is only tidied."""
        return self.find(name) or self.naming.canonical(name)

    def find(self, name: str) -> str | None:
        canonical = self.naming.canonical(name)
        if name in self.naming.config.names:
            return canonical
        if name in self.site.components:
            return name
        if (address := address_of(name)) and address.port:
            return self.at(address)
        return self._known(name) or self._known(canonical)

    def by_label(self, label: str, value: str) -> str:
        if (label, value) not in self._by_label:
            self._by_label[label, value] = self.find(value) or self.resolve(self.naming.name_in(label, value))
        return self._by_label[label, value]

    def named_in(self, text: str) -> list[str]:
        words = (word.rstrip(".:-") for word in _WORD.findall(text[:MAX_TEXT_LENGTH]))
        found = (self.guess(word) or self.guess(word.rpartition(":")[2]) for word in words)  # `service:cart` is a tag
        return [name for name in dict.fromkeys(found) if name and name in self.site.components]

    def guess(self, name: str) -> str | None:
        """As `find`, but also for `api-2`, `api_backend` and `postgresql-15-main`."""
        if found := self.find(name) or self._known(_AFFIXES.sub("", _spelt(name))):
            return found
        return self.sole(technology.name) if (technology := self.technology_called(name)) else None

    def at(self, address: Address, technology: str | None = None) -> str | None:
        """What listens there. A host alone will do if only one thing runs on it, or only one of this technology."""
        address = address.plain
        if address.port and (found := self._only(self._aliases.get(_spelt(str(address)), ()))):
            return found
        if not technology and (usual := self.technology_at(address)):
            technology = usual.name if not address.is_named or self.site.of(usual.name) else None
        host = _spelt(self.naming.canonical(address.host) if address.is_named else address.host)
        there = {*self._aliases.get(_spelt(address.host), ()), *self._aliases.get(host, ())}
        there = {self._names[host]} | there if host in self._names else there
        there = {name for name in there if self.site.components[name].technology != MACHINE}
        if technology:
            return self._only(name for name in there if self.site.components[name].technology == technology)
        return self._names[host] if self._names.get(host) in there else self._only(there)

    def sole(self, *technologies: str) -> str | None:
        return self._only(each.name for each in self.site.of(*technologies))

    def target(self, labels: Mapping[str, str]) -> str | None:
        return self._targets.get((labels.get("job", ""), labels.get("instance", "")))

    def subject(self, labels: Mapping[str, str]) -> str | None:
        """What an alert or a series is about."""
        named = self.naming.service_of(labels)
        label = self.naming.owner_label(labels)
        if named and label and (label in JOB_LABELS or not self.find(named)):
            by_address = self.find(labels["instance"]) if label in JOB_LABELS and "instance" in labels else None
            reported_on = self.naming.reports_on_others(labels) and label not in JOB_LABELS
            if not reported_on and (found := self.target(labels) or self.find(named) or by_address):
                return found
        return named and self.resolve(named)

    def of_log(self, name: str) -> str:
        if found := self.guess(name):
            return found
        if _SYSTEM_LOG.fullmatch(name) and (machine := self.sole(MACHINE)):
            return machine
        if technology := self.technology_called(name):
            return self.naming.canonical(name) if self.site.of(technology.name) else technology.name
        return self._service_like(name) or self.naming.canonical(name)

    def _service_like(self, log: str) -> str | None:
        """`shop` for `shop-gunicorn` and `shopd`, and `acme-shop` for `shop`. But `shop-worker` is another program."""
        if not (words := _words(log) - _SAYS_NOTHING):
            return None
        services = {each.name: _words(each.name) for each in self.site.of(SERVICE) if each.targets}
        return self._only(
            name for name, its in services.items() if all(w in its or w.removesuffix("d") in its for w in words)
        )

    def technology_called(self, name: str) -> Technology | None:
        return next((each for each in self.technologies if each.is_called(name)), None)

    def technology_at(self, address: Address | None) -> Technology | None:
        """The one whose usual port that is."""
        return next((each for each in self.technologies if address and each.port and each.port == address.port), None)

    def technology_of(self, component: str) -> Technology | None:
        known = self.site.components.get(component)
        return next((each for each in self.technologies if known and each.name == known.technology), None)

    def _known(self, name: str) -> str | None:
        return self._names.get(_spelt(name)) or self._only(self._aliases.get(_spelt(name), ()))

    @staticmethod
    def _only(names: Iterable[str]) -> str | None:
        found = list(names)
        return found[0] if len(found) == 1 else None


def _words(name: str) -> set[str]:
    return {word for word in re.split(r"[-_.]", name.casefold()) if not word.isdecimal()}


def _spelt(name: str) -> str:
    return name.casefold().replace("_", "-")
