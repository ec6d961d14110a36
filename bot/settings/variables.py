"""The settings that are variables, and how they and the config file are loaded."""

import ipaddress
import os
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Literal, Self

from platformdirs import user_data_path
from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, ValidationError, model_validator

from bot.settings.config_file import ConfigFile, read_config
from bot.settings.env_file import read_env_file
from bot.settings.hiding import hide_secrets_in
from bot.text.errors import SettingsError, first_fault
from engine.encoding import CHINESE, Encoding
from engine.language import Language
from engine.model_config import ModelConfig
from engine.personas import DEFAULT_PERSONA
from tools.http import HttpUrl
from tools.registry import VARIABLES, comma_separated, source_config
from tools.source import ConfigError, SourceConfig

ENV_FILE = Path(".env")
DEFAULT_CONFIG = Path("pulseagent.yaml")

_lower = BeforeValidator(lambda value: str(value).lower())
_commas = BeforeValidator(comma_separated)
_home = AfterValidator(lambda path: Path(os.path.expanduser(path)).absolute())  # noqa: PTH111 (pathlib's can raise)
_level = BeforeValidator(lambda value: "warning" if str(value).lower() == "warn" else str(value).lower())
_without_region = BeforeValidator(lambda value: str(value).lower().replace("_", "-").partition("-")[0])


def _token(text: str) -> str:
    if not text.isascii() or text[0] in "\"'":
        raise ValueError("holds a quotation mark or another character that no token has. Copy it again")
    return text


def _store_url(text: str) -> str:
    from sqlalchemy import exc, make_url  # slow to import, and most commands of most people do without

    with suppress(exc.ArgumentError, ValueError):
        if make_url(text).get_backend_name() in ("sqlite", "postgresql", "postgres"):
            return text
    raise ValueError("must be like postgresql://user:password@host:5432/database, or sqlite:///path")


Token = Annotated[str, Field(min_length=1), AfterValidator(_token)]


class Settings(BaseModel):
    """Each field is the variable of the same name in capitals. The sources' own variables are in their registry."""

    model_config = ConfigDict(frozen=True, use_attribute_docstrings=True, allow_inf_nan=False)

    openai_api_key: Token | None = Field(default=None, repr=False)
    """The key of any OpenAI-compatible provider. With neither this nor a URL, there is no model."""
    openai_base_url: HttpUrl | None = None
    """The provider's address. By default, OpenAI itself."""
    openai_model: str | None = None
    """The model's name. Only OpenAI itself has a default."""
    pulse_model_api: Annotated[Literal["auto", "chat", "responses"], _lower] = "auto"
    """`auto` uses the Responses API at OpenAI itself, and chat completions elsewhere."""
    pulse_reasoning_effort: str | None = None
    """Sent to the model only if set."""
    pulse_model_images: bool | None = None
    """Whether the model takes images. By default they are sent, and left out if the provider refuses them."""
    pulse_model_silence: float = Field(default=90, gt=0, le=3600)
    """Seconds for which the model may send nothing, before it is asked again. Raise it for a slow local model."""
    pulse_small_model: str | None = None
    """For recall and summaries. By default, the main model."""
    pulse_context_tokens: int = Field(default=128_000, ge=2000)
    """The main model's window."""
    agent_persona: str = DEFAULT_PERSONA
    """`helpful_assistant`, `network_specialist`, `minimal`, or one from the config file."""
    max_context_length: int = Field(default=40, ge=4)
    """Messages that the model is sent in full. Earlier ones become a summary."""
    max_tool_timeout: float = Field(default=60, gt=0, le=3600)
    """Seconds allowed for one tool call."""
    default_ping_count: int = Field(default=4, ge=1, le=20)
    """Packets that `ping` sends."""
    default_ping_timeout: float = Field(default=3, gt=0, le=10)
    """Seconds that `ping` waits for each."""
    default_traceroute_hops: int = Field(default=15, ge=1, le=30)
    """Hops that `traceroute` tries."""

    slack_bot_token: Token | None = Field(default=None, repr=False)
    """Starts with `xoxb-`. Without it, there is no Slack."""
    slack_app_token: Token | None = Field(default=None, repr=False)
    """Starts with `xapp-`."""
    slack_alert_channel: str | None = None
    """Where alerts open their threads, by id or name."""
    slack_api_url: Annotated[HttpUrl, AfterValidator(lambda url: url + "/")] = "https://slack.com/api/"
    """For GovSlack."""

    grafana_url: HttpUrl | None = None
    """For links."""
    pulse_document_dirs: Annotated[list[Annotated[Path, _home]], _commas] = []
    """Folders that `read_document` may open, comma-separated. By default, it opens only uploads."""
    pulse_encoding: Encoding = CHINESE
    """Of notes, uploads and documents that are not UTF-8 or UTF-16, such as `cp1252`. The default covers GBK."""

    pulse_host: str = "127.0.0.1"
    """The address to listen on."""
    pulse_port: int = Field(default=8080, ge=0, le=65535)
    """The port to listen on."""
    pulse_public_url: HttpUrl | None = None
    """The page's address as people's browsers reach it, for links from Slack."""
    pulse_api_token: Token | None = Field(default=None, repr=False)
    """Signs in to the page and the API. Required unless the host is loopback."""
    pulse_webhook_token: Token | None = Field(default=None, repr=False)
    """For posting alerts and changes. Required unless the host is loopback."""

    pulse_data_dir: Annotated[Path, _home] = Field(default_factory=lambda: user_data_path("pulseagent"))
    """Holds the store, the notes and `tool_calls.log`. By default, the user's data folder."""
    pulse_memory_dir: Annotated[Path, _home] | None = None
    """The notes. By default `memories` in the data folder, begun from the starter notes."""
    pulse_embedding_dir: Annotated[Path, _home] | None = None
    """A folder with granite-embedding-97m-multilingual-r2, to search notes by meaning. Needs the `embeddings` extra."""
    pulse_store_url: Annotated[str, AfterValidator(_store_url)] | None = Field(default=None, repr=False)
    """`postgresql://…`, for replicas. By default, SQLite in the data folder."""
    pulse_retention_days: float = Field(default=30, gt=0)
    """Evidence, observations, uploads and posted changes older than this are deleted."""
    pulse_log_level: Annotated[Literal["debug", "info", "warning", "error"], _level] = "info"
    """`debug` shows each model request, redacted."""
    pulse_language: Annotated[Language, _without_region] = "en"
    """`en` or `zh`: of fixed texts and unprompted reports."""
    pulse_config: Annotated[Path, _home] | None = None
    """The config file. By default, `pulseagent.yaml` if it is there."""

    config: ConfigFile = Field(default_factory=ConfigFile, repr=False)

    @model_validator(mode="after")
    def _fit_together(self) -> Self:
        for name, prefix, partner in (("bot", "xoxb-", self.slack_app_token), ("app", "xapp-", self.slack_bot_token)):
            token = getattr(self, f"slack_{name}_token")
            if (token or partner) and not (token or "").startswith(prefix):
                raise ValueError(f"SLACK_{name.upper()}_TOKEN: Slack needs it, and it must start with {prefix}")
        return self

    def make_data_dir(self) -> None:
        try:
            self.pulse_data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
        except OSError as error:
            raise SettingsError(f"PULSE_DATA_DIR: {self.pulse_data_dir}: {error.strerror}") from None

    @property
    def model(self) -> ModelConfig | None:
        if not self.openai_api_key and not self.openai_base_url:
            return None
        provider = self.openai_base_url, self.openai_api_key, self.openai_model
        model = ModelConfig(*provider, self.pulse_model_api, self.pulse_reasoning_effort, self.pulse_model_images)
        longer = max(1, self.pulse_model_silence / model.stall_timeout)
        return replace(model, stall_timeout=self.pulse_model_silence, timeout=model.timeout * longer)

    @property
    def small_model(self) -> ModelConfig | None:
        """None where the main model does its work too."""
        if not self.model or not self.pulse_small_model:
            return None
        return replace(self.model, model=self.pulse_small_model, reasoning_effort=None)

    @property
    def memory_dir(self) -> Path:
        return self.pulse_memory_dir or self.pulse_data_dir / "memories"

    @property
    def store_file(self) -> Path:
        return self.pulse_data_dir / "pulseagent.db"

    @property
    def store_url(self) -> str:
        return self.pulse_store_url or f"sqlite:///{self.store_file}"

    @property
    def is_loopback(self) -> bool:
        try:
            return ipaddress.ip_address(self.pulse_host.strip("[]")).is_loopback
        except ValueError:
            return self.pulse_host.lower() == "localhost"

    @property
    def page_url(self) -> str | None:
        """None where we cannot know how a browser would reach us."""
        host = f"[{self.pulse_host.strip('[]')}]" if ":" in self.pulse_host else self.pulse_host
        return self.pulse_public_url or (f"http://{host}:{self.pulse_port}" if self.is_loopback else None)


KNOWN = Settings.model_fields.keys() - {"config"} | {each.name.lower() for each in VARIABLES.values()}


def load_settings(overrides: Mapping[str, object] | None = None) -> Settings:
    """The environment wins over `.env`, and `overrides` over both. An empty value is one that is not set."""
    overridden = {name: str(value) for name, value in (overrides or {}).items()}
    return settings_of(read_env_file(ENV_FILE, KNOWN) | dict(os.environ) | overridden)


def settings_of(variables: Mapping[str, str], config: ConfigFile | None = None) -> Settings:
    """From these variables alone, and from the config file unless a `config` stands in for it."""
    given = {name.lower(): value.strip() for name, value in variables.items() if name.lower() in KNOWN}
    for name, value in given.items():
        hide_secrets_in(name, value)
        if not value.isprintable():
            raise SettingsError(f"{name.upper()}: holds a line break or an invisible character. Is a quote left open?")
    try:
        settings = Settings.model_validate({name: value for name, value in given.items() if value})
    except ValidationError as error:
        raise SettingsError(first_fault(error, lambda path: str(path[0]).upper())) from None
    config = config or _config(settings, variables)
    config = config.model_copy(update={"sources": _shorthand(given, config) | config.sources})
    return settings.model_copy(update={"config": config})


def _config(settings: Settings, variables: Mapping[str, str]) -> ConfigFile:
    path = settings.pulse_config or DEFAULT_CONFIG
    if not settings.pulse_config and not path.exists():
        return ConfigFile()
    try:
        return read_config(path, variables)
    except ConfigError as error:
        raise SettingsError(str(error)) from None
    except OSError as error:
        raise SettingsError(f"PULSE_CONFIG: {path}: {error.strerror}") from None
    except ValidationError as error:
        raise SettingsError(f"{path}: {first_fault(error)}") from None
    except ValueError as error:
        raise SettingsError(f"{path}: {error}") from None


def _shorthand(given: Mapping[str, str], config: ConfigFile) -> dict[str, SourceConfig]:
    sources = {}
    for name, variable in VARIABLES.items():
        if entry := variable.settings(given.get(variable.name.lower(), "")):
            if name in config.sources:
                raise SettingsError(f"{variable.name}: the config file also has a source named {name}. Keep one.")
            try:
                sources[name] = source_config(entry | {"type": name})
            except ValidationError as error:
                raise SettingsError(f"{variable.name}: {first_fault(error, lambda path: '')}") from None
    return sources
