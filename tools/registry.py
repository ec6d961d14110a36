"""Every type of source. Nothing of a type is imported until the settings name it.

A type's folder has its config class in `config.py`, and its `DRIVER` in `driver.py`.
"""

import pkgutil
from collections.abc import Sequence
from dataclasses import dataclass

from tools.source import SourceConfig


@dataclass(frozen=True)
class Variable:
    """Shorthand for one entry under `sources:`, which is named after its type."""

    name: str
    description: str
    key: str = "url"
    is_list: bool = False

    def settings(self, value: str) -> dict[str, object]:
        given = comma_separated(value) if self.is_list else value
        return {self.key: given} if given else {}


@dataclass(frozen=True)
class SourceType:
    folder: str
    config_class: str
    variable: Variable | None = None

    @property
    def config(self) -> type[SourceConfig]:
        found: type[SourceConfig] = pkgutil.resolve_name(f"tools.{self.folder}.config:{self.config_class}")
        return found


# The model is offered their tools in this order.
TYPES = {
    "prometheus": SourceType(
        "prometheus",
        "PrometheusConfig",
        Variable("PROMETHEUS_URL", "A Prometheus, Mimir, Thanos or VictoriaMetrics to read."),
    ),
    "alertmanager": SourceType(
        "prometheus",
        "AlertmanagerConfig",
        Variable("ALERTMANAGER_URL", "An Alertmanager to ask what is firing, and to silence with."),
    ),
    "loki": SourceType("logs", "LokiConfig", Variable("LOKI_URL", "A Loki to read.")),
    "files": SourceType("logs", "FilesConfig", Variable("LOG_FILES", "Globs, comma-separated.", "paths", is_list=True)),
    "journald": SourceType("logs", "JournaldConfig"),
    "opensearch": SourceType(
        "opensearch",
        "OpenSearchConfig",
        Variable("OPENSEARCH_URL", "An OpenSearch or Elasticsearch to read logs from."),
    ),
    "elasticsearch": SourceType("opensearch", "OpenSearchConfig"),
    "cls": SourceType("mcp", "ClsConfig"),
    "mysql": SourceType(
        "database", "DatabaseConfig", Variable("MYSQL_URL", "A MySQL or MariaDB that the agent may read.")
    ),
    "mariadb": SourceType("database", "DatabaseConfig"),
    "postgres": SourceType(
        "database", "DatabaseConfig", Variable("POSTGRES_URL", "A PostgreSQL that the agent may read.")
    ),
    "postgresql": SourceType("database", "DatabaseConfig"),
    "kubernetes": SourceType("kubernetes", "KubernetesConfig"),
    "jaeger": SourceType("traces", "JaegerConfig", Variable("JAEGER_URL", "A Jaeger to read traces from.")),
    "tempo": SourceType("traces", "TempoConfig", Variable("TEMPO_URL", "A Tempo to read traces from.")),
    "git": SourceType("commits", "GitConfig"),
    "github": SourceType("commits", "GitHubConfig"),
    "gitlab": SourceType("commits", "GitLabConfig"),
}

VARIABLES = {name: each.variable for name, each in TYPES.items() if each.variable}


def source_config(entry: object, plugin_files: Sequence[str] = ()) -> SourceConfig:
    """One entry of `sources:`. Raises `ValueError`, or `ConfigError` for a plugin that does not load."""
    if isinstance(entry, SourceConfig):
        return entry
    if not isinstance(entry, dict) or "type" not in entry:
        raise ValueError("needs a type")
    name = str(entry["type"]).lower()
    config = TYPES[name].config if name in TYPES else _of_a_plugin(name, plugin_files)
    return config.model_validate(entry | {"type": name})


def comma_separated(value: object) -> list[str]:
    return [part.strip() for part in str(value).split(",") if part.strip()]


def _of_a_plugin(name: str, files: Sequence[str]) -> type[SourceConfig]:
    from tools.plugins.loading import load_plugins  # it runs their code, which most commands can do without

    theirs = load_plugins(files).source_types
    if name not in theirs:
        raise ValueError(f"its type must be one of {', '.join(map(repr, [*TYPES, *theirs]))}")
    return theirs[name]
