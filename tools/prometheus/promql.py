"""Writing and taking apart PromQL. A label's value never becomes syntax."""

import json
import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from datetime import timedelta

import promql_parser as ast
from yarl import URL

MAX_EXPRESSION_LENGTH = 10_000

_PLAIN_NAME = re.compile(r"[a-zA-Z_:][a-zA-Z0-9_:]*")
_STRING_OR_COMMENT = re.compile(r""""(?:[^"\\]|\\.)*+"|'(?:[^'\\]|\\.)*+'|`[^`]*+`|#.*""")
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
    return name if _PLAIN_NAME.fullmatch(name) else quoted(name)


def selector(labels: Mapping[str, str], *matchers: str, metric: str = "") -> str:
    """`up{job="cart"}`. A `__name__` among the labels is the metric."""
    metric = metric or labels.get("__name__", "")
    terms = [f"{label_name(name)}={quoted(value)}" for name, value in sorted(labels.items()) if name != "__name__"]
    terms += matchers
    if metric and not _PLAIN_NAME.fullmatch(metric):
        metric, terms = "", [quoted(metric), *terms]
    return f"{metric}{{{','.join(terms)}}}" if terms or not metric else metric


def escaped(text: str) -> str:
    """As a regular expression that matches only itself."""
    return re.sub(r"[\\.+*?()|\[\]{}^$]", r"\\\g<0>", text)


def one_of(label: str, values: Iterable[str]) -> str:
    return f"{label_name(label)}=~{quoted('|'.join(map(escaped, sorted(values))))}"


def expression_in(generator_url: str) -> str | None:
    """The rule's PromQL, which Prometheus puts in every alert's link."""
    try:
        return URL(generator_url).query.get("g0.expr") or None
    except ValueError:
        return None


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


def _parse(expression: str) -> tuple[ast.Expr, Callable[[ast.Expr], str]] | None:
    """The tree, and how to write a part of it. The parser writes strings with no escapes, so it only sees numbers."""
    if len(expression) > MAX_EXPRESSION_LENGTH:
        return None
    strings: list[str] = []

    def set_aside(match: re.Match[str]) -> str:
        strings.append(match[0])
        return "" if match[0].startswith("#") else f'"{len(strings) - 1}"'

    try:
        tree = ast.parse(_STRING_OR_COMMENT.sub(set_aside, expression))
    except ValueError:  # another dialect, such as MetricsQL
        return None
    return tree, lambda node: re.sub(r'"(\d+)"', lambda number: strings[int(number[1])], str(node))
