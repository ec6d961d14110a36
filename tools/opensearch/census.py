"""The server's own count of each service's errors, warnings and other lines."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from tools.opensearch.dsl import Json, all_of, any_of, none_of, one_of
from tools.opensearch.mapping import Field, Mapping
from tools.opensearch.names import service_named
from tools.opensearch.server import Server

MAX_NAMES = 1000  # of one field. Those beyond are counted together


@dataclass
class Service:
    name: str | None  # None for the lines whose service the server cannot tell
    counts: list[int]  # for each of the queries that were counted
    values: dict[Field, list[str]] = field(default_factory=lambda: defaultdict(list))  # that stand for its name


@dataclass
class Census:
    services: list[Service]  # the last has no name
    _named_by: dict[Field, Json]  # the documents that take their service from each field

    @property
    def totals(self) -> list[int]:
        return [sum(counts) for counts in zip(*(service.counts for service in self.services), strict=True)]

    def lines_of(self, services: Sequence[Service]) -> Json:
        if any(service.name is None for service in services):
            chosen = {service.name for service in services}
            return none_of([self.lines_of([other for other in self.services if other.name not in chosen])])
        return any_of(
            all_of(query, one_of(str(naming.exact), values))
            for naming, query in self._named_by.items()
            if (values := [value for service in services for value in service.values.get(naming, ())])
        )


async def take_census(server: Server, mapping: Mapping, scope: Json, kinds: Sequence[Json]) -> Census:
    """`kinds` are queries that divide the scope between them."""
    fields = mapping.of("service")
    named_by = {
        naming: all_of(naming.exists, none_of(earlier.exists for earlier in fields[:place]))
        for place, naming in enumerate(fields)
        if naming.exact
    }
    by_kind = {"kinds": {"filters": {"filters": kinds}}}
    in_use = {"in_use": {"filters": {"filters": list(named_by.values())}}} if named_by else {}
    overall = (await server.search(scope, aggs=by_kind | in_use))["aggregations"]
    unnamed = Service(None, _counts(overall["kinds"]))
    services: dict[str, Service] = {}
    for (naming, query), count in zip(named_by.items(), _counts(overall["in_use"]) if in_use else [], strict=True):
        if not count:
            continue
        names = {"names": {"terms": {"field": naming.exact, "size": MAX_NAMES}, "aggs": by_kind}}
        for bucket in (await server.search(all_of(scope, query), aggs=names))["aggregations"]["names"]["buckets"]:
            if name := service_named(naming.name, bucket["key"]):
                service = services.setdefault(name, Service(name, [0] * len(kinds)))
                service.values[naming].append(bucket["key"])
                for kind, lines in enumerate(_counts(bucket["kinds"])):
                    service.counts[kind] += lines
                    unnamed.counts[kind] = max(0, unnamed.counts[kind] - lines)
    return Census([*services.values(), unnamed], named_by)


def _counts(filters: Json) -> list[int]:
    return [bucket["doc_count"] for bucket in filters["buckets"]]
