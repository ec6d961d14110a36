"""`pulseagent demo`: the real bot, watching a real shop, shown in the terminal as it works."""

import asyncio
import sys
import tempfile
from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from bot.app import App, open_app
from bot.demo.children import DemoError
from bot.demo.history import BAD_RELEASE, RELEASE
from bot.demo.monitoring import Monitoring, monitor
from bot.demo.scenarios import SERVICES, Scenario
from bot.demo.setup import demo_settings, free_port
from bot.demo.shop import Shop
from bot.demo.stage import Stage
from bot.incidents.incident import Incident
from bot.incidents.report import Report
from bot.server import serving
from bot.settings import Settings
from bot.store.payloads import Diagnose, Propose
from bot.store.proposals import Ticket
from bot.terminal.output import print_json
from bot.text.cards import Person, Press
from bot.text.errors import Failure
from bot.triage.history import report_of
from engine.language import Phrase
from tools.change import Change

HEALTHY_SECONDS = 15  # of history, for the diagnosis to compare with
PATIENCE_SECONDS = 90  # for the alert to fire, and for a fix's verdict
MODEL_SECONDS = 600
PERSON_SECONDS = 3000

OPENING = Phrase(
    "Starting a shop of four services, under load: {services}.", "正在启动由四个服务组成的商店并施加负载：{services}。"
)
WITH_METRICS = Phrase(
    "Real Prometheus ({url}) and Alertmanager watch it.", "由真实的 Prometheus（{url}）与 Alertmanager 监控。"
)
LOGS_ONLY = Phrase(
    "Prometheus and Alertmanager are not on the PATH, so the bot has only the shop's logs to go on.",
    "PATH 中没有 Prometheus 与 Alertmanager，因此只能依据商店的日志排查。",
)
WITH_MODEL = Phrase("The model is {name}.", "模型：{name}。")
NO_MODEL = Phrase("No model is set, so code writes the report.", "未配置模型，报告由程序生成。")
PAGE = Phrase("The page is at {url}", "网页地址：{url}")
WARMING = Phrase("Letting the shop run healthy for {seconds} s…", "让商店正常运行 {seconds} 秒…")
BREAKING = Phrase("Without telling the bot: {how}.", "制造故障（不告知机器人）：{how}。")
NO_GIT = Phrase(
    "git is not installed, so the report cannot name the commit.", "未安装 git，因此报告无法指出具体的提交。"
)
POSTED = Phrase("CI posts the deploy, as it does every one.", "CI 照例上报了这次发布。")
AGAIN = Phrase("Now the same fault again.", "再次制造同样的故障。")
APPROVE = Phrase("Approve, here or on the page? [Y/n] ", "是否批准（也可在网页上操作）？[Y/n] ")
NOT_APPROVED = Phrase("Nobody is here to approve that. --yes would.", "无人批准该操作，可使用 --yes 自动批准。")
THE_TRUTH = Phrase("Really broken: {broken}. The report blamed: {blamed}.", "实际故障：{broken}。报告归因：{blamed}。")
NOTHING = Phrase("nothing", "无")
STILL_OPEN = Phrase(
    "The page stays up for you to look around. Ctrl-C ends the demo.", "网页保持开启，按 Ctrl-C 结束演示。"
)

_TERMINAL = Person("terminal", "terminal")


async def run_demo(settings: Settings, scenario: Scenario, *, yes: bool, as_json: bool) -> None:
    stage, port = Stage(settings.pulse_language, stderr=as_json), free_port()
    stage.narrate(OPENING, services=", ".join(SERVICES))
    try:
        async with AsyncExitStack() as stack:
            folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="pulseagent-demo-")))
            shop = await stack.enter_async_context(Shop(folder / "shop"))
            webhook = f"http://127.0.0.1:{port}/api/alerts"
            monitoring = await stack.enter_async_context(monitor(shop, folder / "monitoring", webhook))
            own = await asyncio.to_thread(demo_settings, settings, shop, monitoring, folder, port)
            app = await stack.enter_async_context(open_app(own))
            await stack.enter_async_context(serving(app, drain_seconds=1))
            await _Show(app, shop, monitoring, stage, yes).play(scenario, as_json)
    except DemoError as error:
        raise Failure(str(error)) from None


@dataclass(frozen=True)
class _Show:
    app: App
    shop: Shop
    monitoring: Monitoring
    stage: Stage
    yes: bool

    async def play(self, scenario: Scenario, as_json: bool) -> None:
        stage, agent = self.stage, self.app.toolbox.agent
        stage.narrate(WITH_METRICS if self.monitoring.prometheus_url else LOGS_ONLY, url=self.monitoring.prometheus_url)
        stage.narrate(WITH_MODEL if agent else NO_MODEL, name=agent and agent.model.name)
        stage.narrate(PAGE, url=self.app.settings.page_url)

        incident, report = await self._break(scenario, BREAKING)
        ticket = await self._fix(incident, may_ask=not as_json)
        if ticket and report.action:
            report.action.state, report.action.verdict = ticket.state, ticket.verdict
        if ticket and ticket.verdict == "held" and not as_json:
            await self._break(scenario, AGAIN)

        broken, nothing = self.shop.culprit(scenario), NOTHING(stage.language)
        stage.narrate(THE_TRUTH, broken=broken or nothing, blamed=report.service or nothing)
        if as_json:
            print_json(report.model_dump(mode="json") | {"broken": broken})
        elif not self.yes and sys.stdin.isatty():
            stage.narrate(STILL_OPEN)
            await self._showing(asyncio.sleep(PERSON_SECONDS))

    async def _break(self, scenario: Scenario, announcement: Phrase) -> tuple[Incident, Report]:
        store = self.app.store
        self.stage.narrate(WARMING, seconds=HEALTHY_SECONDS)
        await self._showing(self.monitoring.warm_up(HEALTHY_SECONDS))
        before = len(await store.incidents.recent())
        self.stage.narrate(announcement, how=scenario.description(self.stage.language))
        await self.shop.inject(scenario)
        if scenario.name == "bad-deploy":
            await self._deployed()

        async def has_fired() -> bool:
            return len(await store.incidents.recent()) > before

        await self._until(has_fired, PATIENCE_SECONDS)
        incident = (await store.incidents.recent())[-1 - before]
        await self._until(lambda: self._is_idle(incident), MODEL_SECONDS)
        report = await report_of(await store.incidents.require(incident.id), store)
        if report is None:
            raise Failure("the triage failed; the lines above say why")
        return incident, report

    async def _deployed(self) -> None:
        """Where there are metrics, they show the new version by themselves."""
        if not self.monitoring.prometheus_url:
            self.stage.narrate(POSTED)
            await self.app.store.changes.add(Change("payments", f"{RELEASE} → {BAD_RELEASE}", datetime.now(UTC)))
        if not self.shop.repository:
            self.stage.narrate(NO_GIT)

    async def _fix(self, incident: Incident, *, may_ask: bool) -> Ticket | None:
        """See the proposed fix through to its verdict, if somebody approves it."""
        proposals = self.app.store.proposals
        waiting = [each for each in await proposals.of_session(incident.session_id) if each.state == "proposed"]
        if not waiting:
            return None
        if not self.yes and not (may_ask and sys.stdin.isatty()):
            self.stage.narrate(NOT_APPROVED)
            return None

        async def is_settled() -> bool:
            ticket = await proposals.get(waiting[-1].id)
            return not (ticket and ticket.is_under_way) and await self._is_idle(incident)

        async def decide() -> None:
            approved = self.yes or (await self.stage.ask(APPROVE)).lower() in ("\n", "y\n", "yes\n")
            await self.app.press(Press("approve" if approved else "reject", str(waiting[-1].id), _TERMINAL))

        deciding = asyncio.create_task(decide())
        try:
            await self._until(is_settled, PERSON_SECONDS)
        finally:
            deciding.cancel()
        return await proposals.get(waiting[-1].id)

    async def _is_idle(self, incident: Incident) -> bool:
        return not await self.app.store.jobs.any_in(
            Diagnose(incident=incident.id).lane, Propose(incident=incident.id, round=0).lane
        )

    async def _until(self, condition: Callable[[], Awaitable[object]], seconds: float) -> None:
        async def poll() -> None:
            while not await condition():  # noqa: ASYNC110 (it is the store that changes)
                await asyncio.sleep(0.2)

        try:
            await self._showing(asyncio.wait_for(poll(), seconds))
        except TimeoutError:
            raise Failure(f"the demo waited {seconds} s, and nothing happened") from None

    async def _showing(self, work: Awaitable[None]) -> None:
        """Print the threads' cards as they change, until the work ends."""
        store, task = self.app.store, asyncio.ensure_future(work)
        try:
            done = False
            while not done:
                done = bool((await asyncio.wait([task], timeout=0.2))[0])
                for incident in reversed(await store.incidents.recent()):
                    self.stage.show(await store.outbox.of_session(incident.session_id))
            task.result()
        finally:
            task.cancel()
