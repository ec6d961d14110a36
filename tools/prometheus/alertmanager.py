"""Alertmanager's API v2: what is firing, and silences."""

from collections.abc import Mapping
from datetime import UTC, datetime, timedelta
from urllib.parse import quote

from engine.language import Phrase
from engine.result import ToolError
from tools.health import Check
from tools.http import JsonClient
from tools.prometheus.alert import Alert
from tools.prometheus.client import understood
from tools.prometheus.config import AlertmanagerConfig
from tools.prometheus.promql import label_name

FIRING = Phrase("{count} alerts firing", "{count} 条告警正在触发")
CHECK_URL = Phrase(
    "Check its url, which ends just before /api/v2 (for Mimir, in /alertmanager), and its headers.",
    "请检查 url 和 headers。url 写到 /api/v2 之前为止（Mimir 以 /alertmanager 结尾）。",
)


class Alertmanager:
    def __init__(self, name: str, config: AlertmanagerConfig) -> None:
        self.name = name
        self.config = config
        self._http = JsonClient(name, config)

    async def alerts(self, labels: Mapping[str, str] | None = None) -> list[Alert]:
        """The firing alerts that have these labels, silenced ones too."""
        filters = [("filter", f'{label_name(name)}="{_escaped(value)}"') for name, value in (labels or {}).items()]
        reply = await self._http.request("GET", "/api/v2/alerts", params=filters)
        with understood(self.name):
            return [
                Alert(
                    dict(alert["labels"]),
                    datetime.fromisoformat(alert["startsAt"]),
                    dict(alert.get("annotations") or {}),
                    alert["fingerprint"],
                    suppressed=alert["status"]["state"] == "suppressed",
                    silenced_by=tuple(alert["status"].get("silencedBy") or ()),
                )
                for alert in reply
            ]

    async def silence(self, matchers: Mapping[str, str], duration: timedelta, author: str, comment: str) -> str:
        """Silence the alerts that have exactly these label values, from now. Returns the silence's id."""
        if not any(matchers.values()):
            raise ToolError(
                "A silence must name at least one label, or it would hide every alert.", "ERR_BAD_ARGUMENTS"
            )
        now = datetime.now(UTC)
        body = {
            "matchers": [
                {"name": name, "value": value, "isRegex": False, "isEqual": True} for name, value in matchers.items()
            ],
            "startsAt": now.isoformat(),
            "endsAt": (now + duration).isoformat(),
            "createdBy": author,
            "comment": comment,
        }
        reply = await self._http.request("POST", "/api/v2/silences", body=body)
        with understood(self.name):
            return str(reply["silenceID"])

    async def expire(self, silence_id: str) -> None:
        await self._http.request("DELETE", f"/api/v2/silence/{quote(silence_id, safe='')}")

    def link(self, silence_id: str | None = None) -> str:
        """To a silence, or else to the list of alerts."""
        page = f"silences/{quote(silence_id, safe='')}" if silence_id else "alerts"
        return f"{self.config.public_url}/#/{page}"

    async def check(self) -> list[Check]:
        try:
            return [Check(self.name, "ok", FIRING.both(count=len(await self.alerts())))]
        except ToolError as error:
            return [Check.failure(self.name, error, CHECK_URL.both())]

    async def close(self) -> None:
        await self._http.close()


def _escaped(value: str) -> str:
    """A filter knows these three escapes, and no others."""
    return value.replace("\\", "\\\\").replace('"', '\\"').replace("\n", "\\n")
