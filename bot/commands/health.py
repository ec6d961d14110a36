"""Whether the sources and the model answer. Finding out spends no tokens."""

import asyncio
import time
from dataclasses import dataclass, replace

from bot.settings import Settings
from bot.text.times import duration
from bot.toolbox.metering import MeteredModel
from bot.toolbox.toolbox import Toolbox
from engine.language import Language, Phrase, in_language, reworded
from engine.model import ModelError
from engine.model_config import ModelConfig
from engine.openai_errors import Fault
from engine.providers import list_models
from engine.redact import redact
from engine.text import clip
from tools.health import NO_ANSWER, Check
from tools.source import Source

CHECK_SECONDS = 8
FAILURE_COUNTS_FOR = 600  # seconds. An older one, from a provider that answers now, is only a warning

ANSWERED = Phrase("It answered {time} ago.", "{time}前有过应答。")
FAILED = Phrase("Its last call failed, {time} ago: {why}", "最近一次调用在 {time}前失败：{why}")
LISTED = Phrase("Its provider answers, and lists it.", "服务商可以访问，且提供此模型。")
NOT_LISTED = Phrase(
    "Its provider answers, but does not list it, and nothing has called it yet.",
    "服务商可以访问，但未列出此模型，且尚未调用过。",
)


@dataclass(frozen=True)
class Health:
    at: float
    checks: list[Check]
    meter: MeteredModel | None
    provider: list[str] | str  # the models that it lists, or why it cannot be used

    def sources(self, language: Language) -> list[Check]:
        said = (check.said_in(language) for check in self.checks)
        return [replace(check, name=redact(check.name), detail=clip(redact(check.detail), 150)) for check in said]

    def model(self, language: Language) -> Check | None:
        """A provider that lists a model may still refuse it, so the last real call counts for more."""
        if self.meter is None:
            return None
        name = self.meter.name
        if isinstance(self.provider, str):
            return Check(name, "failed", self.provider).said_in(language)
        if self.meter.last_call is None:
            is_listed = bool(name) and any(name in each for each in self.provider)  # some add a prefix or a tag
            return Check(name, "ok", LISTED(language)) if is_listed else Check(name, "warning", NOT_LISTED(language))
        at, why = self.meter.last_call
        ago = duration(age := time.time() - at, language)
        if why is None:
            return Check(name, "ok", ANSWERED(language, time=ago))
        return Check(
            name,
            "failed" if age < FAILURE_COUNTS_FOR else "warning",
            FAILED(language, time=ago, why=in_language(why, language)),
        )


async def check_health(settings: Settings, toolbox: Toolbox) -> Health:
    found, provider = await asyncio.gather(asyncio.gather(*map(_check, toolbox.sources.all)), _ask(settings.model))
    checks = [check for of_source in found for check in of_source]
    model = toolbox.agent and toolbox.agent.model
    return Health(time.time(), checks, model if isinstance(model, MeteredModel) else None, provider)


async def _check(source: Source) -> list[Check]:
    try:
        return await asyncio.wait_for(source.check(), CHECK_SECONDS)
    except TimeoutError:
        return [Check(source.name, "failed", NO_ANSWER.both(seconds=CHECK_SECONDS))]


async def _ask(config: ModelConfig | None) -> list[str] | str:
    try:
        return await asyncio.wait_for(list_models(config), CHECK_SECONDS) if config else []
    except TimeoutError:
        return NO_ANSWER.both(seconds=CHECK_SECONDS)
    except ModelError as error:
        # Many gateways have no such list, and some keys may not read it.
        is_down = isinstance(error, Fault) and (error.passing or error.status in (401, 402))
        return reworded(error, str.strip) if is_down else []
