"""How things stand: the answers to `/pulse incidents` and `/pulse status`."""

import asyncio
import time
from collections import Counter

from bot.settings import Settings
from bot.store.store import Store
from bot.store.switches import PAUSED
from bot.text.markdown import link, literal
from bot.text.times import duration
from bot.toolbox.toolbox import Toolbox
from bot.triage.threads import Threads
from engine.language import Language, Phrase
from engine.redact import redact
from engine.text import clip
from tools.health import Check
from tools.source import Source

DAYS = 30
INCIDENTS_SHOWN = 8
CHECK_SECONDS = 8

NO_INCIDENTS = Phrase("No incidents in the last {days} days.", "最近 {days} 天没有事件。")
RECENT = Phrase("**Recent incidents**", "**近期事件**")
AGO = Phrase("{time} ago", "{time}前")
NOISIEST = Phrase("**Noisiest alerts, in {days} days**", "**最近 {days} 天最频繁的告警**")
AGREED = Phrase(
    "People agreed with {right} of the {judged} diagnoses that they judged, out of {total} incidents.",
    "{total} 个事件中有 {judged} 个诊断得到评价，其中 {right} 个被认可。",
)
RUNNING = Phrase("▶️ Running.", "▶️ 运行中。")
IS_PAUSED = Phrase("⏸️ Paused by {who}.", "⏸️ 已被 {who} 暂停。")
MODEL = Phrase(
    "Model: {name}. Triage has used {used:,} of {most:,} tokens today.",
    "模型：{name}。今日自动排查已用 {used:,} / {most:,} token。",
)
NO_MODEL = Phrase("No model: alerts get the evidence report.", "未配置模型：告警只会得到证据报告。")
QUEUE = Phrase(
    "{incidents} open incidents, {jobs} jobs waiting, {posts} messages to send, {notes} notes.",
    "未恢复事件 {incidents} 个，等待中的任务 {jobs} 个，待发送消息 {posts} 条，笔记 {notes} 条。",
)
NO_SOURCES = Phrase("No sources are set.", "未配置数据源。")

_MARKS = {"ok": "✅", "warning": "⚠️", "failed": "❌"}


async def incidents_overview(store: Store, threads: Threads, language: Language) -> str:
    since = time.time() - DAYS * 86_400
    incidents = await store.incidents.opened_since(since)
    if not incidents:
        return NO_INCIDENTS(language, days=DAYS)
    lines = [RECENT(language)]
    for incident in incidents[:INCIDENTS_SHOWN]:
        mark = "🔎" if incident.kind == "asked" else "✅" if incident.resolved_at else "🔴"
        title = link(f"{incident.id} {clip(incident.title, 80)}", await threads.link_to(incident))
        cause = f" → {literal(incident.report.service)}" if incident.report and incident.report.service else ""
        lines.append(
            f"- {mark} {title}{cause} · {AGO(language, time=duration(time.time() - incident.opened_at, language))}"
        )
    if noisiest := await store.episodes.noisiest(since):
        lines += ["", NOISIEST(language, days=DAYS), *(f"- {literal(name)} ×{times}" for name, times in noisiest)]
    votes = Counter(vote.feedback for incident in incidents for vote in incident.votes)
    judged = votes["right"] + votes["wrong"]
    return "\n".join([*lines, "", AGREED(language, right=votes["right"], judged=judged, total=len(incidents))])


async def status_overview(settings: Settings, store: Store, toolbox: Toolbox, language: Language) -> str:
    pauser = await store.switches.get(PAUSED)
    budget = {"used": await store.spending.today(), "most": settings.config.triage.tokens_per_day}
    counts = {
        "incidents": sum(incident.kind != "asked" for incident in await store.incidents.unresolved()),
        "jobs": sum(kind.jobs for kind in await store.jobs.backlog()),
        "posts": await store.outbox.backlog(),
        "notes": len(await toolbox.notebook.all()),
    }
    checks = [check for found in await asyncio.gather(*map(_check, toolbox.sources.all)) for check in found]
    sources = [
        f"- {_MARKS[check.state]} {literal(redact(f'{check.name}: {clip(check.detail, 150)}'))}" for check in checks
    ]
    return "\n\n".join(
        [
            IS_PAUSED(language, who=literal(pauser)) if pauser else RUNNING(language),
            MODEL(language, name=literal(toolbox.agent.model.name), **budget) if toolbox.agent else NO_MODEL(language),
            QUEUE(language, **counts),
            "\n".join(sources) or NO_SOURCES(language),
        ]
    )


async def _check(source: Source) -> list[Check]:
    try:
        return await asyncio.wait_for(source.check(), CHECK_SECONDS)
    except TimeoutError:
        return [Check(source.name, "failed", f"no answer within {CHECK_SECONDS} s")]
