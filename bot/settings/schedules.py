"""The `schedules` block of the config file."""

from datetime import UTC, datetime
from typing import Annotated, Literal, Self
from zoneinfo import ZoneInfo

from cronsim import CronSim, CronSimError
from pydantic import BeforeValidator, Field, field_validator, model_validator

from tools.source import Config


class Schedule(Config):
    """Give exactly one of `run` and `ask`."""

    cron: str
    """Five fields: minute, hour, day of the month, month, day of the week. In YAML, put it in quotes."""
    timezone: ZoneInfo | None = None
    """Such as `Asia/Shanghai`. By default, UTC."""
    run: Annotated[Literal["checkup", "digest"], BeforeValidator(lambda word: str(word).lower())] | None = None
    """`checkup` posts what is new or has become urgent. `digest` sums up the last seven days."""
    ask: str | None = Field(default=None, min_length=1, max_length=4000)
    """A question for the model, which may only read. Its answer is posted if it holds news."""
    channel: str | None = Field(default=None, min_length=1)
    """A Slack channel. By default, `SLACK_ALERT_CHANNEL`; with no Slack, it is a chat on the page."""

    def next_after(self, moment: float) -> float:
        return next(CronSim(self.cron, datetime.fromtimestamp(moment, self.timezone or UTC))).timestamp()

    @field_validator("cron")
    @classmethod
    def _ever_comes(cls, cron: str) -> str:
        if len(cron.split()) != 5:
            raise ValueError('it must have five fields, such as "0 9 * * MON-FRI"')
        try:
            next(CronSim(cron, datetime.now(UTC)))
        except CronSimError as error:
            raise ValueError(str(error)) from None
        except StopIteration:
            raise ValueError("that time never comes") from None
        return cron

    @model_validator(mode="after")
    def _does_one_thing(self) -> Self:
        if (self.run is None) == (self.ask is None):
            raise ValueError("give exactly one of run and ask")
        return self
