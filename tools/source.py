"""What every source has in common, and how one tool serves several of them."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Annotated, Any, Literal, Protocol, TypeVar

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field

from engine.context import Context
from engine.language import reworded
from engine.result import Result, ToolError
from engine.tool import Arguments, Tool, ToolFunction, from_function
from tools.health import Check

# People write `paths: app.log` for a list of one.
Strings = Annotated[list[str], BeforeValidator(lambda value: [value] if isinstance(value, str) else value)]


class ConfigError(Exception):
    """One line that begins with the setting that is wrong."""


class Config(BaseModel):
    """A block of the config file. A misspelt key is an error, not a silent default."""

    model_config = ConfigDict(
        extra="forbid", frozen=True, coerce_numbers_to_str=True, use_attribute_docstrings=True, defer_build=True
    )


class SourceConfig(Config):
    match: dict[str, str] = Field(default_factory=dict)
    """The labels of the alerts that it serves. By default, all."""
    channels: Strings = Field(default_factory=list)
    """Where it may be used: Slack channels by id or `#name`, `web`, `terminal`, `mcp`. By default, anywhere."""

    def serves(self, labels: Mapping[str, str]) -> bool:
        return all(labels.get(name) == value for name, value in self.match.items())

    def open_to(self, context: Context) -> bool:
        return not self.channels or not _plain(self.channels).isdisjoint(_plain(context.channel))


class Source(Protocol):
    @property
    def name(self) -> str: ...

    @property
    def config(self) -> SourceConfig: ...

    async def check(self) -> list[Check]:
        """Try the connection, for `pulseagent doctor`."""

    async def close(self) -> None: ...


S = TypeVar("S", bound=Source)


def source_error(name: str, cause: str | Exception, code: str) -> ToolError:
    """It begins with the source's name, ready for a report's "not checked"."""
    return ToolError(reworded(cause, lambda text: f"{name}: {text}"), code)


def usable(sources: Sequence[S], context: Context, labels: Mapping[str, str] | None = None) -> list[S]:
    """The sources that this conversation may use and, given an alert's labels, that serve that alert."""
    return [s for s in sources if s.config.open_to(context) and (labels is None or s.config.serves(labels))]


def over(sources: Sequence[Source], function: ToolFunction) -> Tool:
    """A tool whose `source` parameter receives a source. The model names one only where there are several."""
    names: Any = tuple(source.name for source in sources)
    inner = from_function(function, retype={"source": (Literal[names] | None, None) if len(names) > 1 else None})

    async def run(arguments: Arguments, context: Context) -> Result | str:
        wanted = arguments.get("source")
        chosen = [source for source in usable(sources, context) if wanted in (None, source.name)]
        if not chosen:
            raise ToolError(f"The source {wanted} may not be used in this channel.", "ERR_FORBIDDEN")
        if len(chosen) > 1:
            raise ToolError(f"Name a source: {', '.join(source.name for source in chosen)}.", "ERR_BAD_ARGUMENTS")
        return await inner.run(arguments | {"source": chosen[0]}, context)

    return replace(inner, run=run, offered=lambda context: bool(usable(sources, context)))


def _plain(channels: Sequence[str] | frozenset[str]) -> set[str]:
    return {channel.removeprefix("#").casefold() for channel in channels}
