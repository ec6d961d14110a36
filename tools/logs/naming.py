"""Names of services: told from a log file's path, and matched with the one that was asked for."""

import difflib
import re
from collections.abc import Collection
from pathlib import PurePath

from tools.logs.record import Record
from tools.services import service_of_pod

MAX_LISTED = 15
MAX_REMEMBERED = 1000
ROTATION = r"(?:[._-](?:\d{4}-?\d\d-?\d\d(?:[T_.-]?\d[\d.-]*)?)|\.\d{1,4})?(?:\.(?:gz|bz2|xz|zst))?"

_ENDINGS = re.compile(rf"{ROTATION}(?:\.(?:log|jsonl?|ndjson|[ct]sv|txt|out|err))*{ROTATION}$", re.IGNORECASE)
_STREAM = re.compile(r"[._-](?:access|error|stdout|stderr|slow)$", re.IGNORECASE)
_POD_FOLDER = re.compile(r"[a-z0-9-]+_([a-z0-9.-]+)_[0-9a-f-]{32,36}")
_CONTAINER_FILE = re.compile(r"([a-z0-9.-]+)_[a-z0-9-]+_[a-z0-9-]+-[0-9a-f]{64}")
_DOCKER_FILE = re.compile(r"([0-9a-f]{12})[0-9a-f]{52}-json")
_GENERIC = re.compile(
    r"app|application|server|service|main|current|latest|out|output|err|errors?|access|stdout|stderr|console|debug"
    r"|info|slow|production|catalina|logs?|[\d_-]*",
    re.IGNORECASE,
)
_LOG_FOLDERS = ("log", "logs", "current", "storage")
_SYSTEM_FOLDERS = ("", "var", "tmp", "srv", "opt", "mnt", "data")


def service_of_path(path: PurePath) -> str:
    if pod := _POD_FOLDER.fullmatch(path.parent.parent.name):
        return service_of_pod(pod[1])
    name = service_of_name(path.name)
    if not _GENERIC.fullmatch(name):
        return name
    folder = next((parent.name for parent in path.parents if parent.name.lower() not in _LOG_FOLDERS), "")
    return name if folder in _SYSTEM_FOLDERS else service_of_pod(folder)


def service_of_name(name: str) -> str:
    stem = stem_of(name)
    if container := _CONTAINER_FILE.fullmatch(stem) or _DOCKER_FILE.fullmatch(stem):
        stem = container[1]
    return service_of_pod(_STREAM.sub("", stem)) or name


def stem_of(name: str) -> str:
    """`cart.log.2.gz` and `cart-2026-01-31.log` are both `cart`."""
    return _ENDINGS.sub("", PurePath(name).name, count=1)


def same_service(wanted: str, name: str) -> bool:
    return service_of_pod(wanted.casefold()) == service_of_pod(name.casefold())


def listed(services: Collection[str]) -> str:
    return ", ".join(sorted(services)[:MAX_LISTED]) + (", …" if len(services) > MAX_LISTED else "")


def no_such_service(wanted: str, services: Collection[str]) -> str:
    nearest = difflib.get_close_matches(wanted, services, n=MAX_LISTED, cutoff=0)
    return f"no service is named {wanted}; the nearest are {', '.join(nearest)}"


class ServiceFilter:
    """Keeps one service's records, and remembers the names it met in case that one is misspelt."""

    def __init__(self, wanted: str | None) -> None:
        self._wanted = wanted
        self.met: set[str] = set()

    def meet(self, *names: str) -> None:
        self.met.update(name for name in names if len(self.met) < MAX_REMEMBERED or self.wants(name))

    def wants(self, name: str) -> bool:
        return self._wanted is None or same_service(self._wanted, name)

    def keep(self, records: list[Record]) -> list[Record]:
        if self._wanted is None:
            return records
        names = {record.service for record in records}
        self.meet(*names)
        wanted = set(filter(self.wants, names))
        return [record for record in records if record.service in wanted]

    def notes(self) -> list[str]:
        if self._wanted is None or not self.met or any(map(self.wants, self.met)):
            return []
        return [no_such_service(self._wanted, self.met)]
