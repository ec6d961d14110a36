"""`pulseagent.yaml`: what does not fit in a variable."""

import os
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from bot.settings.config_yaml import read_yaml
from bot.settings.hiding import hide_secrets_in
from bot.settings.schedules import Schedule
from bot.settings.triage import Route, TriageConfig
from engine.budget import Limits
from tools.actions.config import Actions
from tools.actions.parameters import Duration
from tools.diagnosis.config import DiagnosisConfig
from tools.mcp.config import McpServerConfig
from tools.network.config import NetworkConfig
from tools.registry import source_config
from tools.source import Config, SourceConfig, Strings

MAX_BYTES = 1_000_000
MAX_VALUES = 100_000  # after YAML's references are expanded

_VARIABLE = re.compile(r"\$(\$?)\{(\w+)(?::-([^}]*))?\}")

# The validation's context is the plugins' files, which may add types.
AnySource = Annotated[SourceConfig, BeforeValidator(lambda entry, info: source_config(entry, info.context or ()))]


class LimitsConfig(Config):
    steps: int = Field(default=Limits.steps, ge=1)
    """Rounds of tool calls in one answer or investigation."""
    time: Duration = Field(default=f"{Limits.seconds:g}s", validate_default=True)
    """After which the model must answer from what it has."""
    tokens: int = Field(default=Limits.tokens, ge=1)
    """Sent and received, over all the steps."""
    repeats: int = Field(default=Limits.repeats, ge=2)
    """Of one call with the same arguments."""

    @property
    def limits(self) -> Limits:
        return Limits(self.steps, self.time.total_seconds(), self.tokens, self.repeats)


class ConfigFile(Config):
    sources: dict[str, AnySource] = Field(default_factory=dict)
    """Metrics, logs, databases and clusters, each under a name of your choice."""
    mcp_servers: dict[str, McpServerConfig] = Field(default_factory=dict, alias="mcpServers")
    """MCP servers, as other clients list them."""
    routes: list[Route] = Field(default_factory=list)
    """Which channel an alert goes to. By default, `SLACK_ALERT_CHANNEL`."""
    actions: Actions = Field(default_factory=dict)
    """What the bot may propose to do."""
    schedules: dict[str, Schedule] = Field(default_factory=dict, max_length=50)
    """What to do at set times, each under a name of your choice."""
    personas: dict[str, str] = Field(default_factory=dict)
    """Your own, each a name and a few sentences on how to answer."""
    plugins: Strings = Field(default_factory=list)
    """Python files that hold your own tools, inspectors and log sources, relative to this file."""
    triage: TriageConfig = Field(default_factory=TriageConfig)
    """Storms, budgets, and the watch after a fix."""
    diagnosis: DiagnosisConfig = Field(default_factory=DiagnosisConfig)
    """Service names and dependencies."""
    network: NetworkConfig = Field(default_factory=NetworkConfig)
    """Where the network tools may go."""
    limits: LimitsConfig = Field(default_factory=LimitsConfig)
    """Of one run of the agent."""


def read_config(path: Path, variables: Mapping[str, str]) -> ConfigFile:
    """Raises `ValueError`, `OSError` or `ConfigError`."""
    if path.stat().st_size > MAX_BYTES:
        raise ValueError(f"it is larger than {MAX_BYTES // 10**6} MB")
    try:
        written = read_yaml(path.read_bytes())
        if not isinstance(written, dict | None):
            raise ValueError("it must be made of blocks such as `sources:` and `actions:`")
        # A block whose entries are all commented out reads as null. Those named `x-…` only hold YAML anchors.
        blocks = {key: block for key, block in (written or {}).items() if block is not None and str(key)[:2] != "x-"}
        blocks = _Expander(variables).expand(blocks)
    except RecursionError:
        raise ValueError("it is nested too deeply") from None
    listed = ConfigFile.model_validate({"plugins": blocks.get("plugins", [])}).plugins
    plugins = [str(path.parent / os.path.expanduser(file)) for file in listed]  # noqa: PTH111 (pathlib's can raise)
    return ConfigFile.model_validate(blocks | {"plugins": plugins}, context=plugins)


class _Expander:
    """Fills in `${NAME}` and `${NAME:-default}` after parsing, so that a value can never become structure."""

    def __init__(self, variables: Mapping[str, str]) -> None:
        self._variables = variables
        self._seen = 0

    def expand(self, value: object, key: str = "", block: str = "") -> Any:
        self._seen += 1
        if self._seen > MAX_VALUES:
            raise ValueError(f"it holds more than {MAX_VALUES} values")
        if isinstance(value, dict):
            return {name: self.expand(item, str(name), key) for name, item in value.items()}
        if isinstance(value, list):  # in `[--token, abc]`, the flag is the value's name
            flags = [item if isinstance(item, str) and item.startswith("--") else key for item in [key, *value]]
            return [self.expand(item, flag) for flag, item in zip(flags, value, strict=False)]
        if isinstance(value, str):
            value = _VARIABLE.sub(self._fill, value)
        hide_secrets_in(key, str(value), sent_out=block in ("env", "headers"))
        return value

    def _fill(self, reference: re.Match[str]) -> str:
        escaped, name, default = reference.groups()
        if escaped:
            return reference[0][1:]
        value = self._variables.get(name) or default
        if value is None:
            raise ValueError(f"it uses ${{{name}}}, which is not set")
        hide_secrets_in(name, value)
        return value
