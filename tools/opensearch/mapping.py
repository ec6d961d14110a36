"""The fields that the indices have, as the server tells them. One name may have another type in each index."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from tools.opensearch.dsl import Json, all_of, any_of, one_of
from tools.opensearch.names import Names

_KINDS = {
    "text": ("text", "match_only_text"),
    "keyword": ("keyword", "constant_keyword", "wildcard"),
    "number": ("long", "integer", "short", "byte", "unsigned_long", "float", "double"),
    "date": ("date", "date_nanos"),
}
_KIND_OF = {type_: kind for kind, types in _KINDS.items() for type_ in types}


@dataclass(frozen=True)
class Field:
    name: str
    kind: str  # of `_KINDS`, or "other"
    exact: str | None  # the field that has its whole values, to count by: itself, or its keyword
    indices: tuple[str, ...] = ()  # where it is of this kind, if it is of another elsewhere

    def has(self, query: Json) -> Json:
        """The query, kept from the indices in which it would be an error."""
        return all_of(one_of("_index", self.indices), query) if self.indices else query

    @property
    def exists(self) -> Json:
        return self.has({"exists": {"field": self.name}})

    def equals(self, value: str) -> Json:
        return self.has({"match_phrase": {self.exact or self.name: value}})


class Mapping:
    def __init__(self, capabilities: Json, names: Names) -> None:
        self._fields = list(_fields(capabilities["fields"]))
        self._by_role: dict[str, list[Field]] = defaultdict(list)
        for field in sorted(self._fields, key=lambda field: (names.role(field.name).rank, field.name)):
            self._by_role[names.role(field.name).name].append(field)

    def of(self, role: str, *kinds: str) -> list[Field]:
        """Those that count most come first."""
        return [field for field in self._by_role[role] if field.kind in (kinds or ("text", "keyword"))]

    def named(self, name: str) -> list[Field]:
        return [field for field in self._fields if field.name == name.removesuffix(".keyword")]

    @property
    def times(self) -> dict[str, Json]:
        """Each field that may date a document, with the query for those that have it."""
        dates = self.of("time", "date")
        return {one.name: any_of(field.exists for field in dates if field.name == one.name) for one in dates}


def _fields(capabilities: dict[str, dict[str, Json]]) -> Iterator[Field]:
    keywords: dict[str, str] = {}
    for name, types in sorted(capabilities.items()):
        parent, _, last = name.rpartition(".")
        if last in ("keyword", "raw") and types.get("keyword", {}).get("aggregatable"):
            keywords.setdefault(parent, name)
    for name, types in capabilities.items():
        if name.startswith("_") or keywords.get(name.rpartition(".")[0]) == name:
            continue
        for type_, able in types.items():
            if able["searchable"] or "non_searchable_indices" in able:
                kind = _KIND_OF.get(type_, "other")
                exact = keywords.get(name) if kind == "text" else name if able["aggregatable"] else None
                yield Field(name, kind, exact, tuple(able.get("indices") or ()))
