"""A server of traces as a source."""

from dataclasses import dataclass
from datetime import timedelta

from engine.language import Phrase
from engine.result import ToolError
from tools.diagnosis.observations import Observations
from tools.diagnosis.observe.enquiry import Enquiry
from tools.diagnosis.words import listing
from tools.health import Check
from tools.http import HttpStatusError
from tools.traces.config import JaegerConfig, TempoConfig
from tools.traces.server import Search, TraceServer, services_in
from tools.traces.survey import Survey
from tools.window import Window

SERVICES_TRIED = 5

TRACES_OF = Phrase("traces of {services}", "{services} 的链路")
NO_TRACES = Phrase("it answers, but has no trace of the last hour", "可以连接，但最近一小时没有链路")
SEND_SOME = Phrase("Check that your services send their spans to it.", "请确认各服务正在向它发送 span。")
SET_CREDENTIALS = Phrase(
    "Set the credentials, in `url` or `headers`, or Tempo's `tenant`.",
    "请在 `url` 或 `headers` 中设置凭据，或设置 Tempo 的 `tenant`。",
)
CHECK_URL = Phrase(
    "Its `url` is where it is queried, usually port {port}, and not where spans are sent.",
    "`url` 应为查询地址（通常是 {port} 端口），而不是接收 span 的地址。",
)
TRY_OTHER_API = Phrase(
    "Check its `url`, with any base path. If that is right, set `api: {api}`.",
    "请检查 `url` 及其路径前缀。若无误，请设置 `api: {api}`。",
)


@dataclass(frozen=True)
class TraceSource:
    name: str
    config: JaegerConfig | TempoConfig
    server: TraceServer

    async def look_back(self, seen: Observations, enquiry: Enquiry) -> list[str]:
        return await Survey(self.name, self.server, seen, enquiry).run()

    async def check(self) -> list[Check]:
        hour = Window.parse(None, None, default=timedelta(hours=1))
        try:
            services = await services_in(self.server, hour)
            for service in services[:SERVICES_TRIED]:
                if await self.server.search(Search(service), hour, 1):
                    return [Check(self.name, "ok", TRACES_OF.both(services=listing(services).both()))]
        except ToolError as error:
            return [Check.failure(self.name, error, self._remedy(error))]
        return [Check(self.name, "warning", NO_TRACES.both(), SEND_SOME.both())]

    async def close(self) -> None:
        await self.server.close()

    def _remedy(self, error: ToolError) -> str:
        config = self.config
        if error.code == "ERR_FORBIDDEN":
            return SET_CREDENTIALS.both()
        if isinstance(config, JaegerConfig) and isinstance(error, HttpStatusError) and error.status == 404:
            return TRY_OTHER_API.both(api="v3" if config.api == "v1" else "v1")
        return CHECK_URL.both(port=16686 if isinstance(config, JaegerConfig) else 3200)
