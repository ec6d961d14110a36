"""Alertmanager's webhook, and Grafana's, which has the same shape."""

import hashlib
import json
from datetime import UTC, datetime
from typing import Annotated, Any, Literal, Self

import structlog
from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    ValidationError,
    ValidatorFunctionWrapHandler,
    field_validator,
    model_validator,
)

from bot.text.errors import first_fault
from engine.redact import redact, without_secrets
from engine.text import clip

MAX_ALERTS = 5000
MAX_LABELS = 200
UNNAMED = "Unnamed alert"

log = structlog.get_logger()


def _unless_zero(moment: datetime | None) -> datetime | None:
    """Go writes the year 1 for "no time", and moving that into a western zone overflows."""
    if moment is None or not 1970 <= moment.year < 9999:
        return None
    return moment.astimezone(UTC) if moment.tzinfo else moment.replace(tzinfo=UTC)


def _text(length: int) -> AfterValidator:
    return AfterValidator(lambda text: clip(redact(text[: length * 2]), length))


_or_empty = BeforeValidator(lambda value: {} if value is None else value)
_or_blank = BeforeValidator(lambda value: "" if value is None else value)
_or_zero = BeforeValidator(lambda value: value or 0)
Time = Annotated[datetime | None, AfterValidator(_unless_zero), BeforeValidator(lambda value: value or None)]
Status = Annotated[Literal["firing", "resolved"], BeforeValidator(lambda value: str(value).strip().lower())]
Name = Annotated[str, Field(max_length=200)]


class _Part(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True, validate_by_name=True)


class Alert(_Part):
    status: Status | None = None
    labels: Annotated[dict[Name, Annotated[str, _text(500), _or_blank]], Field(min_length=1, max_length=MAX_LABELS)]
    annotations: Annotated[
        dict[Name, Annotated[str, _text(4000), _or_blank]], Field(max_length=MAX_LABELS), _or_empty
    ] = {}
    starts_at: Time = Field(alias="startsAt")
    ends_at: Time = Field(default=None, alias="endsAt")
    generator_url: Annotated[str, _text(20_000), _or_blank] = Field(default="", alias="generatorURL")
    fingerprint: Annotated[Name, _or_blank] = ""

    @property
    def name(self) -> str:
        return self.labels.get("alertname") or UNNAMED

    @property
    def severity(self) -> str:
        return self.labels.get("severity", "")

    @property
    def start(self) -> datetime:
        assert self.starts_at
        return self.starts_at

    @model_validator(mode="after")
    def _has_an_identity(self) -> Self:
        if self.starts_at is None:
            raise ValueError("startsAt must be the time when it began to fire")
        self.fingerprint = self.fingerprint or _digest(json.dumps(self.labels, sort_keys=True))
        # Only now, so that alerts which differ in nothing but a secret stay two.
        self.labels, self.annotations = without_secrets(self.labels, self.annotations)
        return self


class Webhook(_Part):
    status: Status = "firing"
    alerts: list[Alert] = Field(min_length=1, max_length=MAX_ALERTS)
    group_key: Annotated[str, _or_blank] = Field(default="", alias="groupKey")
    truncated: Annotated[int, Field(ge=0, le=10**9), _or_zero] = Field(default=0, alias="truncatedAlerts")

    @field_validator("alerts", mode="wrap")
    @classmethod
    def _without_the_bad(cls, given: Any, validate: ValidatorFunctionWrapHandler) -> Any:
        """A sender drops what gets a 400, so one bad alert must not cost the others."""
        try:
            return validate(given)
        except ValidationError as error:
            bad = {fault["loc"][0] for fault in error.errors() if fault["loc"]}
            if not 0 < len(bad) < len(given):
                raise
            log.warning("alerts_skipped", count=len(bad), of=len(given), first=f"alerts.{first_fault(error)}")
            return validate([alert for position, alert in enumerate(given) if position not in bad])

    @model_validator(mode="after")
    def _fill_in(self) -> Self:
        for alert in self.alerts:
            alert.status = alert.status or self.status
        self.group_key = self.group_key or self.alerts[0].name
        return self

    @property
    def group(self) -> str:
        """Short enough to index, whatever the labels."""
        return _digest(self.group_key)

    def newest_alerts(self) -> dict[str, Alert]:
        """By fingerprint. A sender may list an alert's last end beside its new start."""
        return {alert.fingerprint: alert for alert in sorted(self.alerts, key=lambda alert: alert.start)}


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:16]
