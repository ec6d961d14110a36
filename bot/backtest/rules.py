"""The rule behind a past alert. Prometheus keeps no past of its rules, so today's is tried on the data of that time."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from pydantic import ValidationError

from bot.backtest.episodes import Firing
from bot.incidents.webhook import Alert
from bot.text.errors import first_fault
from bot.text.times import moment
from engine.language import Language, Phrase
from engine.result import ToolError
from engine.text import clip
from tools.prometheus.client import Rule
from tools.window import Window

MAX_TRIED = 4  # rules of one name

GONE = Phrase(
    "The rule {name} is not loaded now, so what it measured is not known",
    "规则 {name} 现已不在加载的规则中，无法得知它衡量的指标",
)
CHANGED = Phrase(
    "The rule {name} may have changed: as it is now, it would not have fired then",
    "规则 {name} 可能已被修改：按现在的写法，当时不会触发",
)

_ACTION = re.compile(r"\{\{-?\s*(.*?)\s*-?\}\}", re.DOTALL)
_LABEL = re.compile(r"(?:\$labels|\.Labels)\.(\w+)")


@dataclass
class Rulebook:
    language: Language
    _rules: dict[str, list[Rule]] = field(default_factory=dict)  # by source

    async def as_sent(self, firings: Sequence[Firing]) -> tuple[list[Alert], list[str]]:
        """Alerts of one rule as a webhook would have held them, and what is doubtful about that."""
        lead = firings[0]
        rule, doubts = await self._rule_of(lead)
        link = lead.source.link(rule.expression, Window(moment(lead.start), moment(lead.start))) if rule else ""
        alerts = [
            Alert(
                status="firing",
                labels=each.labels,
                annotations=_filled_in(rule.annotations, each.labels) if rule else {},
                starts_at=moment(each.start),
                generator_url=link,
            )
            for each in firings
        ]
        return alerts, doubts

    async def _rule_of(self, firing: Firing) -> tuple[Rule | None, list[str]]:
        source = firing.source
        try:
            if source.name not in self._rules:
                self._rules[source.name] = await source.rules()
        except ToolError as error:
            return None, [str(error)]
        named = [rule for rule in self._rules[source.name] if rule.name == firing.name]
        named.sort(key=lambda rule: -len(rule.labels.items() & firing.labels.items()))
        if not named:
            return None, [GONE(self.language, name=firing.name)]
        with suppress(ToolError):  # the diagnosis asks the same, and says why it failed
            for rule in named[:MAX_TRIED]:
                if await _fires(rule, firing):
                    return rule, []
            return named[0], [CHANGED(self.language, name=firing.name)]
        return named[0], []


def why_unreadable(firing: Firing) -> str | None:
    """The server would have skipped it for this."""
    try:
        Alert(labels=firing.labels, starts_at=moment(firing.start))
    except ValidationError as error:
        return f"{clip(firing.name, 80)}: {clip(first_fault(error), 200)}"
    return None


async def _fires(rule: Rule, firing: Firing) -> bool:
    """Or did one evaluation earlier: a scrape that was under way has since added samples that the rule did not see."""
    span = Window(moment(firing.start - firing.pace), moment(firing.start))
    answer = await firing.source.query_range(rule.expression, span, firing.pace)
    replaced = {"__name__", "alertname", *rule.labels}
    return any(
        all(firing.labels.get(name) == value for name, value in series.labels.items() if name not in replaced)
        for series in answer.series
    )


def _filled_in(templates: Mapping[str, str], labels: Mapping[str, str]) -> dict[str, str]:
    """Only labels are filled in. An address with anything else in it would lead nowhere, and is dropped."""

    def value(action: re.Match[str]) -> str:
        label = _LABEL.fullmatch(action[1])
        return labels.get(label[1], "") if label else "…"

    filled = {name: _ACTION.sub(value, template) for name, template in templates.items()}
    return {name: text for name, text in filled.items() if not (name.endswith("_url") and "…" in text)}
