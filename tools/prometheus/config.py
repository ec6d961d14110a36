"""Settings of the sources of metrics and alerts."""

from typing import Literal

from tools.http import HttpSourceConfig


class PrometheusConfig(HttpSourceConfig):
    """Prometheus, or a server with its query API: Mimir, Thanos, VictoriaMetrics."""

    type: Literal["prometheus"] = "prometheus"
    grafana_uid: str | None = None
    """Its data source's uid in Grafana. With this and `GRAFANA_URL`, links open in Grafana's Explore."""


class AlertmanagerConfig(HttpSourceConfig):
    """Alertmanager, or a server with its API v2."""

    type: Literal["alertmanager"] = "alertmanager"
