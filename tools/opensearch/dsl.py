"""Queries, joined as data. Nothing is ever written in a query language, so a value stays a value."""

from collections.abc import Iterable
from typing import Any

Json = dict[str, Any]

ANYTHING: Json = {"match_all": {}}
NOTHING: Json = {"match_none": {}}


def all_of(*queries: Json) -> Json:
    return {"bool": {"filter": queries}}


def any_of(queries: Iterable[Json]) -> Json:
    return {"bool": {"should": listed, "minimum_should_match": 1}} if (listed := list(queries)) else NOTHING


def none_of(queries: Iterable[Json]) -> Json:
    return {"bool": {"must_not": list(queries)}}


def one_of(field: str, values: Iterable[object]) -> Json:
    return {"terms": {field: list(values)}}


def between(field: str, **milliseconds: int) -> Json:
    return {"range": {field: milliseconds | {"format": "epoch_millis"}}}
