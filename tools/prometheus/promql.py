"""Writing and taking apart PromQL. A label's value never becomes syntax."""

import json
import re
from collections.abc import Callable, Container, Iterable, Mapping
from dataclasses import dataclass
from datetime import timedelta
from urllib.parse import parse_qs, urlsplit

import promql_parser as ast

MAX_EXPRESSION_LENGTH = 10_000
PART = "pulse_part"  # the label by which `together` numbers its queries

_PLAIN_METRIC = re.compile(r"[a-zA-Z_:][a-zA-Z0-9_:]*")
_PLAIN_LABEL = re.compile(r"[a-zA-Z_][a-zA-Z0-9_]*")
_SET_ASIDE = re.compile(
    r"""(?P<string>"(?:[^"\\]|\\.)*+"|'(?:[^'\\]|\\.)*+'|`[^`]*+`)|(?P<comment>#.*)"""
    r"|(?<![\w.:])(?:[a-zA-Z_][\w:]*+\.[\w.:]++|__\d+__[\w:]*+)"  # MetricsQL's names have dots, and no quotes
)
_STAND_IN = re.compile(r'"__(\d+)__"|(?<![\w:])__(\d+)__')
_MIX_SERIES = {"scalar", "absent", "absent_over_time", "label_replace", "label_join", "info"}
_COMPARISONS = {">": "<", ">=": "<=", "<": ">", "<=": ">=", "==": "==", "!=": "!="}  # and each one's mirror


@dataclass(frozen=True)
class Condition:
    """An alert's rule, split into what it measures and when that is too much."""

    measure: str
    operator: str | None = None
    threshold: float | None = None
    looks_back: timedelta = timedelta(0)  # its longest range


def quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


def label_name(name: str) -> str:
    """Prometheus 3 allows any name, in quotes."""
    return name if _PLAIN_LABEL.fullmatch(name) else quoted(name)


def label_list(names: Iterable[str]) -> str:
    """For `by (...)`."""
    return ", ".join(map(label_name, dict.fromkeys(names)))


def selector(labels: Mapping[str, str], *matchers: str, metric: str = "") -> str:
    """`up{job="cart"}`. A `__name__` among the labels is the metric."""
    metric = metric or labels.get("__name__", "")
    terms = [f"{label_name(name)}={quoted(value)}" for name, value in sorted(labels.items()) if name != "__name__"]
    terms += matchers
    if metric and not _PLAIN_METRIC.fullmatch(metric):
        metric, terms = "", [quoted(metric), *terms]
    return f"{metric}{{{','.join(terms)}}}" if terms or not metric else metric


def escaped(text: str) -> str:
    """As a regular expression that matches only itself."""
    return re.sub(r"[\\.+*?()|\[\]{}^$]", r"\\\g<0>", text)


def one_of(label: str, values: Iterable[str]) -> str:
    return f"{label_name(label)}=~{quoted('|'.join(map(escaped, sorted(values))))}"


def together(queries: Iterable[str]) -> str:
    """Several in one request."""
    return " or ".join(f'label_replace({each}, "{PART}", "{place}", "", "")' for place, each in enumerate(queries))


def narrowed(expression: str, labels: Mapping[str, str], optional: Container[str] = ()) -> str:
    """It gives the same series with these labels, but reads no others, as far as that is sure to change nothing.

    A series may also lack the `optional` ones.
    """
    if not (parsed := _parse(expression)):
        return expression
    root, write = parsed
    kept = {label for label, value in labels.items() if _PLAIN_LABEL.fullmatch(label) and len(value) <= 200}

    def visit(node: ast.Expr) -> None:
        if isinstance(node, ast.Call) and node.func.name in _MIX_SERIES:
            kept.clear()
        elif isinstance(node, ast.AggregateExpr):
            grouping = node.modifier
            named = set(grouping.labels) if grouping else set()
            kept.intersection_update(
                kept - named if grouping and grouping.type == ast.AggModifierType.Without else named
            )
        elif isinstance(node, ast.BinaryExpr) and node.modifier and (matching := node.modifier.matching):
            named = set(matching.labels)
            kept.intersection_update(named if matching.type == ast.LabelModifierType.Include else kept - named)

    ast.walk(root, visit)
    choices = {label: {labels[label], *([""] if label in optional else [])} for label in sorted(kept - {"__name__"})}
    matchers = "".join(f"{one_of(*each)}," for each in choices.items())
    return write(root, matchers) if matchers else expression


def expression_in(generator_url: str) -> str | None:
    """The rule's PromQL, which Prometheus puts in every alert's link. A link to VictoriaMetrics has it after a `#`."""
    try:
        url = urlsplit(generator_url)
    except ValueError:
        return None
    return parse_qs(f"{url.query}&{url.fragment.partition('?')[2]}").get("g0.expr", [None])[0]


def condition_of(expression: str) -> Condition:
    """With its threshold, a rule returns nothing while all is well, and so shows no "before"."""
    if not (parsed := _parse(expression)):
        return Condition(expression)
    node, write = parsed
    ranges = [timedelta(0)]
    ast.walk(node, lambda each: ranges.append(each.range) if isinstance(each, ast.MatrixSelector) else None)
    while True:
        if isinstance(node, ast.ParenExpr):
            node = node.expr
        elif isinstance(node, ast.BinaryExpr) and str(node.op) in ("and", "unless"):
            node = node.lhs  # the right side only says when the rule applies
        else:
            break
    if not isinstance(node, ast.BinaryExpr) or (operator := str(node.op)) not in _COMPARISONS:
        return Condition(expression, looks_back=max(ranges))
    if isinstance(node.lhs, ast.NumberLiteral):
        return Condition(write(node.rhs), _COMPARISONS[operator], node.lhs.val, max(ranges))
    threshold = node.rhs.val if isinstance(node.rhs, ast.NumberLiteral) else None
    return Condition(write(node.lhs), operator, threshold, max(ranges))


def selectors_in(expression: str) -> list[str]:
    """Each series selector of an expression, without its range. There are none in what cannot be parsed."""
    if not (parsed := _parse(expression)):
        return []
    root, write = parsed
    found = []

    def visit(node: ast.Expr) -> None:
        if isinstance(node, ast.VectorSelector | ast.MatrixSelector):
            found.append(write(node.vector_selector if isinstance(node, ast.MatrixSelector) else node))

    ast.walk(root, visit)
    return list(dict.fromkeys(found))


def _parse(expression: str) -> tuple[ast.Expr, Callable[..., str]] | None:
    """The tree, and how to write a part of it. The parser writes no escapes and no quotes, so it sees stand-ins."""
    if len(expression) > MAX_EXPRESSION_LENGTH:
        return None
    originals: list[str] = []

    def set_aside(match: re.Match[str]) -> str:
        stand_in = f"__{len(originals)}__"
        originals.append(match[0])
        return "" if match["comment"] else f'"{stand_in}"' if match["string"] else stand_in

    try:
        tree = ast.parse(_SET_ASIDE.sub(set_aside, expression))
    except ValueError:  # another dialect, such as MetricsQL
        return None

    def write(node: ast.Expr, matchers: str = "") -> str:
        """`matchers` go into every selector, each of which the parser writes with braces."""
        pieces = (_STAND_IN.sub(lambda m: originals[int(m[1] or m[2])], piece) for piece in str(node).split("{"))
        return f"{{{matchers}".join(pieces)

    return tree, write
