"""Settings of the sources of traces."""

from typing import Literal

from tools.http import HttpSourceConfig


class JaegerConfig(HttpSourceConfig):
    """Jaeger's query service, at the address of its UI."""

    type: Literal["jaeger"] = "jaeger"
    api: Literal["v1", "v3"] = "v1"
    """`v1` is `/api/traces`, of Jaeger 1 and 2. `v3` is Jaeger 2's `/api/v3/traces`."""


class TempoConfig(HttpSourceConfig):
    """Tempo 2 or later, at its query frontend."""

    type: Literal["tempo"] = "tempo"
    tenant: str | None = None
    """Sent as `X-Scope-OrgID`."""
    grafana_uid: str | None = None
    """Its data source's uid in Grafana. With this and `GRAFANA_URL`, links open in Grafana's Explore."""
