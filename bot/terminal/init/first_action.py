"""Asks for a first action, and finds out whether a report could offer it. Nothing is restarted."""

import asyncio
import os
import re
from dataclasses import dataclass, field
from pathlib import Path

from bot.settings import Settings
from bot.terminal.doctor import attempt
from bot.terminal.init import restarts
from bot.terminal.init.dialogue import Dialogue
from bot.terminal.init.draft import Draft
from bot.terminal.init.restarts import Runtime, restart_actions
from bot.terminal.init.trial import Topic, open_sources
from engine.language import Phrase
from engine.redact import redact
from engine.result import ToolError
from engine.scratch import scratch_context
from engine.text import clip, one_line, shorten
from tools.actions.command import Command
from tools.diagnosis.map.placing import MAP
from tools.health import Check

LOOK_UP_SECONDS = 20
MAX_SERVICES = 50

ACTION = Phrase("action", "操作")
WHAT_RUNS_THEM = Phrase(
    "A report can offer a restart as a button. What runs your services?", "报告可以附带重启按钮。你的服务由什么运行？"
)
COMPOSE_FILE = Phrase("The Compose file", "Compose 文件")
NAMESPACE = Phrase("The namespace", "命名空间")
CONTEXT = Phrase(
    "kubectl's context. With none, whichever is current", "kubectl 的 context，留空则使用当时的当前 context"
)
SERVICES = Phrase(
    "Those that it may restart, with spaces between. Where reports use another name, write both: redis=redis-server",
    "允许重启哪些服务，用空格分隔。如果报告里的名字不同，两个都写：redis=redis-server",
)
APPROVERS = Phrase(
    "Who may approve: Slack ids such as U012ABCDEF (profile, Copy member ID), web, terminal",
    "谁可以审批：Slack ID（如 U012ABCDEF，在个人资料中复制成员 ID）、web、terminal",
)
NO_BRACES = Phrase(
    "In an action, braces stand for a parameter, so this cannot hold one.", "操作中的花括号表示参数，因此这里不能使用。"
)
NOT_A_SERVICE = Phrase(
    "{typed} is no service's name. Give at most {most}, of letters, digits and _.@:-",
    "{typed} 不是有效的服务名。最多 {most} 个，只能包含字母、数字和 _.@:-",
)
NOT_AN_APPROVER = Phrase(
    "{typed} is not a Slack user's or group's id, web or terminal. A name will not do.",
    "{typed} 不是 Slack 用户或用户组的 ID，也不是 web 或 terminal。不能填写名字。",
)
FOUND = Phrase("found. The button would run: {command}", "已找到。按钮将运行：{command}")
NOT_FOUND = Phrase("{command}: {why}", "{command}：{why}")
CHECK_NAME = Phrase(
    "Check its name, and that the bot's user can run this program.", "请检查名称，并确认机器人的用户可以运行该程序。"
)
UNKNOWN = Phrase(
    "no component is called {name}, so no report would offer this", "没有名为 {name} 的组件，因此报告不会提供此操作"
)
NAME_BOTH = Phrase(
    "Write COMPONENT={service}. The components are: {known}.", "请写成 组件名={service}。已知的组件有：{known}。"
)
BLIND = Phrase(
    "no source shows a component yet, so no report can blame one and offer this",
    "数据源中还看不到任何组件，因此报告无法定位故障，也就不会提供此操作",
)
SEE_MAP = Phrase(
    "Once metrics or logs are there, see that pulseagent map has these names.",
    "有了指标或日志之后，请确认 pulseagent map 中有这些名字。",
)
NOBODY_IN_SLACK = Phrase(
    "no approver is in Slack, so its button there will refuse everyone",
    "审批人中没有 Slack 用户，任何人在 Slack 中按按钮都会被拒绝",
)
ADD_AN_ID = Phrase("Add your Slack id to the approvers.", "请把你的 Slack ID 加入审批人。")

_RUNTIMES = ("systemd", "compose", "kubernetes", "none")
_SERVICE = re.compile(r"(?:(?P<component>[^={}]+)=)?(?P<service>[A-Za-z0-9][\w.@:-]{0,200})", re.ASCII)
_SLACK_ID = re.compile(r"[UWS][A-Z0-9]{2,30}")
_HERE = ("web", "terminal")


@dataclass
class FirstAction:
    site: Settings  # all that has been answered before
    _last: dict[Phrase, str] = field(default_factory=dict)
    _runtime: Runtime = field(default_factory=restarts.systemd)
    _services: dict[str, str] = field(default_factory=dict)
    _approvers: list[str] = field(default_factory=list)

    @property
    def topic(self) -> Topic:
        return Topic(ACTION.both(), self._ask, lambda settings: self._check())

    def _ask(self, dialogue: Dialogue, last: Draft) -> Draft:
        choices = {name: name for name in _RUNTIMES}
        kind = self._last[WHAT_RUNS_THEM] = dialogue.choose(
            WHAT_RUNS_THEM, choices, self._last.get(WHAT_RUNS_THEM, "none")
        )
        if kind == "none":
            return Draft()
        self._runtime = self._ask_runtime(dialogue, kind)
        self._services = self._ask_services(dialogue)
        if not self._services or not (approvers := self._ask_approvers(dialogue)):
            return Draft()
        self._approvers = approvers
        return Draft(blocks={"actions": restart_actions(self._runtime, self._services, approvers, dialogue.language)})

    def _ask_runtime(self, dialogue: Dialogue, kind: str) -> Runtime:
        if kind == "systemd":
            return restarts.systemd()
        if kind == "kubernetes":
            namespace = self._answer(dialogue, NAMESPACE, "default") or "default"
            return restarts.kubernetes(namespace, self._answer(dialogue, CONTEXT))
        file = os.path.expanduser(self._answer(dialogue, COMPOSE_FILE, "compose.yaml"))  # noqa: PTH111 (pathlib's can raise)
        return restarts.compose(str(Path(file).absolute()))

    def _ask_services(self, dialogue: Dialogue) -> dict[str, str]:
        while True:
            words = _words_of(self._answer(dialogue, SERVICES))
            found = [each for each in map(_SERVICE.fullmatch, words[:MAX_SERVICES]) if each]
            if len(found) == len(words):
                named = [(each["component"], each["service"].removesuffix(".service")) for each in found]
                return {component or service: service for component, service in named}
            wrong = next((word for word in words if not _SERVICE.fullmatch(word)), words[-1])
            dialogue.tell(NOT_A_SERVICE, typed=redact(wrong), most=MAX_SERVICES)

    def _ask_approvers(self, dialogue: Dialogue) -> list[str]:
        while True:
            words = _words_of(self._answer(dialogue, APPROVERS, " ".join(_HERE)))
            if not (wrong := [word for word in words if word not in _HERE and not _SLACK_ID.fullmatch(word)]):
                return words
            dialogue.tell(NOT_AN_APPROVER, typed=redact(wrong[0]))

    def _answer(self, dialogue: Dialogue, question: Phrase, default: str = "") -> str:
        while re.search("[{}]", typed := dialogue.ask(question, self._last.get(question, default))):
            dialogue.tell(NO_BRACES)
        self._last[question] = typed
        return typed

    async def _check(self) -> list[Check]:
        names = attempt(MAP.both(), self._check_names(), self.site.max_tool_timeout / 2)
        *found, named = await asyncio.gather(*map(self._look_up, dict.fromkeys(self._services.values())), names)
        checks = [check for some in (*found, named) for check in some]
        if self.site.slack_bot_token and set(self._approvers) <= set(_HERE):
            checks.append(Check("Slack", "failed", NOBODY_IN_SLACK.both(), ADD_AN_ID.both()))
        return checks

    async def _look_up(self, service: str) -> list[Check]:
        """It runs as the action would, with the same few variables."""
        look_up = Command(self._runtime.look_up, {}, {"service": service})
        try:
            result = await look_up.run(LOOK_UP_SECONDS, scratch_context())
        except ToolError as error:
            result = error.as_result()
        if result.status == "error":
            detail = NOT_FOUND.both(command=look_up.exactly, why=shorten(one_line(redact(result.text)), 400))
            return [Check(service, "failed", detail, CHECK_NAME.both())]
        restart = Command(self._runtime.restart, {}, {"service": service})
        return [Check(service, "ok", FOUND.both(command=restart.exactly))]

    async def _check_names(self) -> list[Check]:
        """Triage goes by the map's names, so under any other the button would never appear."""
        async with open_sources(self.site) as sources:
            site, _ = await sources.diagnoser(self.site.config.diagnosis).site_map(scratch_context())
        if not site.components:
            return [Check(MAP.both(), "warning", BLIND.both(), SEE_MAP.both())]
        names = {name for component in site.components for name in (component, *site.other_names(component))}
        known = clip(", ".join(sorted(site.components)), 600)
        return [
            Check(service, "failed", UNKNOWN.both(name=name), NAME_BOTH.both(service=service, known=known))
            for name, service in self._services.items()
            if name not in names
        ]


def _words_of(typed: str) -> list[str]:
    return list(dict.fromkeys(filter(None, re.split(r"[\s,，、]+", typed))))
