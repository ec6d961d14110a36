"""What each field of a document is for, in the spellings of ECS, Fluent Bit, Fluentd and OpenTelemetry."""

import re
from functools import lru_cache
from pathlib import PurePath
from typing import NamedTuple

from tools.logs.naming import service_of_path
from tools.opensearch.config import FieldNames
from tools.services import service_of_pod

_PODS = "kubernetes.pod.name kubernetes.pod_name k8s.pod.name"
_PATHS = "log.file.path log.file.name filepath"
# Of several that a document has, the first counts.
_SPELLINGS = {
    "time": "@timestamp time timestamp observedtimestamp observed_timestamp observedtime",
    "message": "log message body.text body_text body msg short_message event.original",
    "level": "log.level severity_text severitytext severity.text level severity levelname loglevel log_level lvl",
    "severity": "severity_number severitynumber severity.number",
    "status": "http.response.status_code http.status_code status_code status",
    "service": f"service.name servicename service service_name app application app_name k8s.deployment.name {_PODS}"
    " kubernetes.container.name kubernetes.container_name k8s.container.name container.name container_name"
    f" syslog_identifier log.syslog.appname ident systemd.unit _systemd_unit {_PATHS} event.dataset",
    "stack": "error.stack_trace exception.stacktrace stack_trace stacktrace stack exception exc_info err.stack",
    "exception": "exception.type",
    "reason": "exception.message",
    "offset": "log.offset",
    "stream": "stream log.iostream container.id docker.container_id container_id host.name",
}
# OpenTelemetry's exporters each put attributes in a place of their own, and Data Prepper writes `@` for a dot.
_PLACE = re.compile(r"^(?:(?:log\.|resource\.)?attributes\.|resource\.)+", re.IGNORECASE)
_OF_THE_SHIPPER = re.compile(
    r"(?:kubernetes|k8s|docker|container|host|agent|ecs|cloud|orchestrator|input|data_stream|elastic_agent|fields"
    r"|fileset|telemetry|os|(?:instrumentation)?scope|log\.(?:file|flags)|process\.(?:runtime|command\w*))(?:\..*)?"
    r"|tags?|@version|_p|logtag|(?:trace)?flags|schema_?url|dropped\w+|event\.(?:ingested|created|module|timezone)"
)


class Role(NamedTuple):
    name: (
        str  # one of `_SPELLINGS`, or "shipper" for what was added on the way, or "own" for the program's other fields
    )
    rank: int = 0


class Names:
    def __init__(self, own: FieldNames) -> None:
        self._own = {
            field.strip().removesuffix(".keyword"): Role(role, rank - len(fields))
            for role, fields in own
            for rank, field in enumerate(fields)
        }

    def role(self, field: str) -> Role:
        return self._own.get(field) or _usual_role(field)

    @property
    def own(self) -> list[str]:
        return list(self._own)


@lru_cache(maxsize=10_000)
def as_written(field: str) -> str:
    """The name that the program gave it."""
    return _PLACE.sub("", field[:1] + field[1:].replace("@", "."))


def plain(field: str) -> str:
    return as_written(field).lower()


@lru_cache(maxsize=10_000)
def service_named(field: str, value: str) -> str | None:
    if value.startswith("unknown_service"):  # OpenTelemetry's word for none
        return None
    if plain(field) in _PATHS.split():
        return service_of_path(PurePath(value))
    return service_of_pod(value.strip("/ ").removesuffix(".service"))[:100] or None


_ROLES = {name: Role(role, rank) for role, names in _SPELLINGS.items() for rank, name in enumerate(names.split())}


@lru_cache(maxsize=10_000)
def _usual_role(field: str) -> Role:
    if role := _ROLES.get(name := plain(field)):
        is_an_attribute = name != field.lower()  # which may be called `time`, and is not the record's
        return Role(role.name, role.rank + 100 * (role.name in ("time", "message") and is_an_attribute))
    return Role("shipper" if field.lower().startswith("resource.") or _OF_THE_SHIPPER.fullmatch(name) else "own")
