"""Silences one alert by its exact labels, for a bounded time."""

import asyncio
import json

import aiohttp

from engine.context import Context
from engine.result import Result, ToolError
from engine.tool import Arguments
from tools.actions.step import GATEWAY_GAVE_UP, OutcomeUnknown, refuse
from tools.http import HttpStatusError
from tools.prometheus.alertmanager import Alertmanager
from tools.window import parse_duration


class Silence:
    def __init__(self, alertmanager: Alertmanager, values: Arguments) -> None:
        if values["labels"].get("alertname", values["alertname"]) != values["alertname"]:
            raise refuse("labels", "its alertname differs from the one to be silenced")
        self._alertmanager = alertmanager
        self._matchers = {"alertname": values["alertname"]} | dict(sorted(values["labels"].items()))
        self._duration = values["duration"]
        self._reason = values["reason"]

    @property
    def exactly(self) -> str:
        return f"Silence {self._what} on {self._alertmanager.name}\nComment: {self._reason}"

    async def run(self, seconds: float, context: Context) -> Result:
        author = f"PulseAgent for {context.asker}" if context.asker else "PulseAgent"
        duration = parse_duration(self._duration)
        try:
            async with asyncio.timeout(seconds):
                silence_id = await self._alertmanager.silence(self._matchers, duration, author, self._reason)
        except TimeoutError:
            raise OutcomeUnknown(f"{self._alertmanager.name} gave no answer within {seconds:.3g} s") from None
        except ToolError as error:
            refused = isinstance(error, HttpStatusError) and error.status not in GATEWAY_GAVE_UP
            if refused or isinstance(error.__context__, aiohttp.ClientConnectorError):
                raise
            raise OutcomeUnknown(str(error)) from None
        return Result(f"Silenced {self._what}. Its id is {silence_id}.", link=self._alertmanager.link(silence_id))

    @property
    def _what(self) -> str:
        pairs = ", ".join(f"{name}={json.dumps(value, ensure_ascii=False)}" for name, value in self._matchers.items())
        return f"{{{pairs}}} for {self._duration}"
