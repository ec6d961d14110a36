"""The settings of each kind of log source."""

import re
from datetime import UTC, datetime
from typing import Annotated, Any, Literal, Self
from zoneinfo import ZoneInfo

import re2
from pydantic import BeforeValidator, DirectoryPath, Field, model_validator

from engine.encoding import Encoding
from engine.patterns import MAX_PATTERN_LENGTH
from tools.http import HttpSourceConfig
from tools.source import Config, SourceConfig, Strings

ROLES = ("time", "level", "status", "service", "message", "request")

LevelName = Annotated[
    Literal["debug", "info", "warning", "error", "critical"],
    BeforeValidator(lambda name: "warning" if str(name).lower() == "warn" else str(name).lower()),
]


class FormatConfig(Config):
    """The layout of a line that begins a record."""

    pattern: str = Field(max_length=MAX_PATTERN_LENGTH)
    """RE2, matched from the line's start. Its groups are named, as in `(?P<time>…)`: also `level`, `message`."""
    time_format: str | None = None
    """How `time` is written, as for `strptime`: `%d/%m/%Y %H:%M:%S`. Usual spellings need none."""
    levels: dict[str, LevelName] = Field(default_factory=dict)
    """What the program's own words for `level` mean, such as `{OOPS: error}`."""

    @model_validator(mode="after")
    def _is_usable(self) -> Self:
        groups = self.compiled().groupindex
        if set(ROLES).isdisjoint(groups):
            raise ValueError("the pattern names no part of a line. Give it groups such as (?P<time>…) and (?P<level>…)")
        for setting, value, group in (("time_format", self.time_format, "time"), ("levels", self.levels, "level")):
            if value and group not in groups:
                raise ValueError(f"`{setting}` needs the group (?P<{group}>…) in the pattern")
        if self.time_format:
            moment = datetime(2024, 11, 23, tzinfo=UTC)
            try:
                read = datetime.strptime(moment.strftime(self.time_format), self.time_format)  # noqa: DTZ007
            except (ValueError, re.error) as error:
                raise ValueError(f"`time_format` cannot be read: {error}") from None
            if (read.month, read.day) != (moment.month, moment.day):
                raise ValueError("`time_format` must give the month and the day, as %d/%m/%Y %H:%M:%S does")
        return self

    def compiled(self) -> Any:
        options = re2.Options()
        options.log_errors = False
        try:
            return re2.compile(self.pattern, options)
        except re2.error as error:
            said = error.args[0].decode(errors="replace") if isinstance(error.args[0], bytes) else error
            raise ValueError(f"the pattern is not RE2, which has no look-around: {said}") from None


class _LinesConfig(SourceConfig):
    formats: list[FormatConfig] = Field(default_factory=list, max_length=20)
    """Layouts of your own, tried in order before the built-in ones."""


class FilesConfig(_LinesConfig):
    type: Literal["files"] = "files"
    paths: Strings = Field(min_length=1)
    """Files, folders or globs; `**` goes into subfolders. Rotated and gzipped copies beside a file are read too."""
    timezone: ZoneInfo | None = None
    """The zone of times that name none, such as `Asia/Shanghai`. By default, this machine's."""
    encoding: Encoding | None = None
    """Such as `gbk`, `shift_jis` or `cp1252`. By default each file's start tells UTF-8, UTF-16 and GBK apart."""
    service: str | None = None
    """The service of lines that name none. By default, each file's name gives it."""


class LokiConfig(_LinesConfig, HttpSourceConfig):
    type: Literal["loki"] = "loki"
    tenant: str | None = None
    """Sent as `X-Scope-OrgID`. Write `a|b` for several."""
    service_label: str = Field(default="service_name", pattern=r"^[A-Za-z_][A-Za-z0-9_]*$")
    """The stream label that names the service, such as `app` or `container`."""
    labels: dict[str, str] = Field(default_factory=dict)
    """Read only the streams that have these labels, such as `{namespace: shop}`."""
    page_size: int = Field(default=5000, gt=1)
    """Lines asked for at a time. At most Loki's `max_entries_limit_per_query`."""
    max_lines: int = Field(default=50_000, gt=0)
    """Lines read from one window, newest first. Beyond them, only lines that speak of a failure are read."""


class JournaldConfig(_LinesConfig):
    type: Literal["journald"] = "journald"
    units: Strings = Field(default_factory=list)
    """Read only these systemd units; globs work. By default, the whole journal."""
    directory: DirectoryPath | None = None
    """A folder of journal files, such as the host's when running in a container. By default, this machine's."""
