"""Links to graphs, which take no connection to make."""

import json
import math
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC
from urllib.parse import urlencode

from tools.window import Window


@dataclass(frozen=True)
class Graphs:
    """Where one source draws one stretch of time."""

    url: str
    window: Window
    grafana_uid: str | None = None  # if it is set, `url` is Grafana's

    def link(self, exprs: Sequence[str]) -> str:
        window = self.window
        if uid := self.grafana_uid:
            queries = [{"refId": f"Q{n}", "expr": expr, "datasource": {"uid": uid}} for n, expr in enumerate(exprs)]
            span = {"from": f"{window.start.timestamp() * 1000:.0f}", "to": f"{window.end.timestamp() * 1000:.0f}"}
            panes = json.dumps({"a": {"datasource": uid, "queries": queries, "range": span}}, separators=(",", ":"))
            return f"{self.url}/explore?{urlencode({'schemaVersion': 1, 'panes': panes})}"
        panel = {
            "tab": "0",
            "range_input": f"{max(1, math.ceil(window.length.total_seconds() / 60))}m",
            "end_input": window.end.astimezone(UTC).strftime("%Y-%m-%d %H:%M:%S"),
        }
        fields = {
            f"g{n}.{key}": value for n, expr in enumerate(exprs) for key, value in {"expr": expr, **panel}.items()
        }
        return f"{self.url}/graph?{urlencode(fields)}"
