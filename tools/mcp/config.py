"""The `mcpServers` block as other clients write it, and Tencent Cloud CLS as a source."""

import difflib
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, AliasChoices, BeforeValidator, ConfigDict, Field, model_validator
from yarl import URL

from tools.http import http_url
from tools.source import Config, SourceConfig, Strings

Transport = Literal["stdio", "http", "sse"]

_GUARDS = ("allow", "approvers", "channels", "exclude")


def _transport(spelt: object) -> object:
    """`streamable-http`, `streamableHttp` and `streamable_http` are all `http`."""
    return spelt.lower().removeprefix("streamable").lstrip("-_ ") if isinstance(spelt, str) else spelt


# YAML reads `DEBUG: true` as a boolean, where a process wants text.
Text = Annotated[str, BeforeValidator(lambda value: str(value).lower() if isinstance(value, bool) else value)]


class McpServerConfig(Config):
    """One entry of `mcpServers`. Keys that only other clients know are ignored."""

    model_config = ConfigDict(extra="ignore")

    command: str | None = None
    """The program to start, for a server that speaks over stdio."""
    args: list[Text] = Field(default_factory=list)
    """The program's arguments."""
    env: dict[str, Text] = Field(default_factory=dict)
    """The program's environment. Of PulseAgent's own it gets only the likes of `PATH` and `HOME`."""
    cwd: Path | None = None
    """The folder to start the program in."""
    # Not `HttpUrl`: to a server, `/mcp` and `/mcp/` are two paths.
    url: Annotated[str, AfterValidator(http_url)] | None = Field(
        default=None, validation_alias=AliasChoices("url", "baseUrl", "serverUrl", "httpUrl")
    )
    """The address of a server that is already running. Also `baseUrl`, `serverUrl` or `httpUrl`."""
    type: Annotated[Transport, BeforeValidator(_transport)] | None = Field(
        default=None, validation_alias=AliasChoices("type", "transport", "transportType")
    )
    """Also `transport`. By default `stdio` for a command, `sse` for a URL that ends in `/sse`, and else `http`."""
    headers: dict[str, Text] = Field(default_factory=dict)
    """Sent with every request to `url`."""
    disabled: bool = False
    """Leaves the server out. So does `isActive: false`."""
    allow: Strings = Field(default_factory=list)
    """Tools that only read, though the server doesn't mark them so. They run without approval."""
    exclude: Strings = Field(
        default_factory=list, validation_alias=AliasChoices("exclude", "excludeTools", "disabledTools")
    )
    """Tools that the model is never offered. Also `excludeTools` or `disabledTools`."""
    approvers: Strings = Field(default_factory=list)
    """Who may approve its other tools: Slack users or groups, `web`, `terminal`. By default, nobody."""
    channels: Strings = Field(default_factory=list)
    """Where it may be used: Slack channels by id or `#name`, `web`, `terminal`, `mcp`. By default, anywhere."""
    timeout: Annotated[float, AfterValidator(lambda time: time / 1000 if time > 3600 else time)] = Field(50, gt=0)
    """Seconds allowed for one call. Over 3600 it is taken for milliseconds, as some clients write it."""

    @model_validator(mode="before")
    @classmethod
    def _as_others_write_it(cls, entry: Any) -> Any:
        if not isinstance(entry, dict):
            return entry
        for key in entry.keys() - cls.model_fields.keys() - {"excludeTools"}:
            # Ignoring `chanels` would open the server to every channel.
            if meant := difflib.get_close_matches(str(key).lower(), _GUARDS, n=1, cutoff=0.8):
                raise ValueError(f"unknown key {key}: did you mean {meant[0]}?")
        given = {key: value for key, value in entry.items() if value not in (None, "")}
        return given | {"disabled": True} if entry.get("isActive") is False else given

    @model_validator(mode="after")
    def _has_one_address(self) -> Self:
        if self.disabled:
            return self
        if self.command and self.url and self.type is None:
            raise ValueError("has both a command and a url: remove one, or set type")
        if self.transport == "stdio" and not self.command:
            raise ValueError("needs a command" if self.type else "needs a command or a url")
        if self.transport != "stdio" and not self.url:
            raise ValueError(f"needs a url, since its type is {self.type}")
        return self

    @property
    def transport(self) -> Transport:
        if self.type or not self.url:
            return self.type or "stdio"
        return "sse" if URL(self.url).path.rstrip("/").endswith("/sse") else "http"


class ClsConfig(SourceConfig):
    """Logs in Tencent Cloud CLS, read through its MCP server."""

    type: Literal["cls"] = "cls"
    server: str = "cls"
    """The entry of `mcpServers` that runs `cls-mcp-server`."""
    region: str
    """Such as `ap-guangzhou`."""
    topics: Strings = Field(min_length=1, max_length=10, validation_alias=AliasChoices("topics", "topic"))
    """Log topics, by id or exact name. Also `topic`."""
    query: str = "*"
    """A CQL filter on all that is read, such as `env:prod`."""
    service_field: str | None = Field(default=None, pattern=r"^[\w.@/-]+$")
    """The indexed field that names the service, such as `__TAG__.container_name`. With it, CLS does the filtering."""
    max_records: int = Field(default=20_000, ge=1000, le=100_000)
    """How many records one search reads. A window that holds more is sampled, and the result says so."""
