"""The settings of each kind of log source."""

from typing import Literal
from zoneinfo import ZoneInfo

from pydantic import DirectoryPath, Field

from tools.http import HttpSourceConfig
from tools.source import SourceConfig, Strings


class FilesConfig(SourceConfig):
    type: Literal["files"] = "files"
    paths: Strings = Field(min_length=1)
    """Files, folders or globs; `**` goes into subfolders. Rotated and gzipped copies beside a file are read too."""
    timezone: ZoneInfo | None = None
    """The zone of times that name none, such as `Asia/Shanghai`. By default, this machine's."""
    service: str | None = None
    """The service of lines that name none. By default, each file's name gives it."""


class LokiConfig(HttpSourceConfig):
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


class JournaldConfig(SourceConfig):
    type: Literal["journald"] = "journald"
    units: Strings = Field(default_factory=list)
    """Read only these systemd units; globs work. By default, the whole journal."""
    directory: DirectoryPath | None = None
    """A folder of journal files, such as the host's when running in a container. By default, this machine's."""
