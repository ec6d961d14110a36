"""Label selectors, in each of the ways that the API writes them."""

from collections.abc import Mapping
from dataclasses import dataclass

from tools.kubernetes.kinds import Json


@dataclass(frozen=True)
class Requirement:
    key: str
    operator: str
    values: tuple[str, ...] = ()

    def __str__(self) -> str:
        if self.operator == "In" and len(self.values) == 1:
            return f"{self.key}={self.values[0]}"
        if self.operator in ("Exists", "DoesNotExist"):
            return self.key if self.operator == "Exists" else f"!{self.key}"
        return f"{self.key} {self.operator.lower()} ({', '.join(self.values)})"

    def holds(self, labels: Mapping[str, str]) -> bool:
        value = labels.get(self.key)
        match self.operator:
            case "In" | "NotIn":
                return (value in self.values) == (self.operator == "In")
            case "Exists" | "DoesNotExist":
                return (value is not None) == (self.operator == "Exists")
        try:
            excess = int(value or "") - int(self.values[0])
        except (ValueError, IndexError):
            return False
        return excess > 0 if self.operator == "Gt" else excess < 0


Selector = tuple[Requirement, ...]  # an empty one selects everything


def equalities(labels: Mapping[str, str] | None) -> Selector:
    return tuple(Requirement(key, "In", (value,)) for key, value in (labels or {}).items())


def read_selector(raw: Json | None) -> Selector:
    raw = raw or {}
    terms = (raw.get("matchExpressions") or []) + (raw.get("matchFields") or [])
    expressions = (Requirement(term["key"], term["operator"], tuple(term.get("values") or ())) for term in terms)
    return (*equalities(raw.get("matchLabels")), *expressions)


def selects(selector: Selector, labels: Mapping[str, str]) -> bool:
    return all(requirement.holds(labels) for requirement in selector)


def written(selector: Selector) -> str:
    return ",".join(map(str, selector))
