"""How things stand: the answers to `/pulse incidents` and `/pulse status`."""

import time

from bot.commands.health import check_health
from bot.incidents.alert import urgency
from bot.incidents.incident import Incident
from bot.settings import Settings
from bot.store.incident_search import Search
from bot.store.store import Store
from bot.store.switches import PAUSED
from bot.text.markdown import link, literal
from bot.text.times import duration
from bot.toolbox.toolbox import Toolbox
from bot.triage.cards.head import FLOOD
from bot.triage.threads import Threads
from engine.language import Language, Phrase
from engine.text import clip

DAYS = 30
INCIDENTS_SHOWN = 8

NO_INCIDENTS = Phrase("No incidents in the last {days} days.", "最近 {days} 天没有事件。")
RECENT = Phrase("**Recent incidents**", "**近期事件**")
MORE_OPEN = Phrase("and {count} more that are open", "另有 {count} 个尚未结束")
CALLED_WRONG = Phrase("its report was called wrong", "报告已被判定有误")
HELD_BY_PAUSE = Phrase("not looked into: triage is paused", "尚未排查：自动排查已暂停")
AGO = Phrase("{time} ago", "{time}前")
NOISIEST = Phrase("**Noisiest alerts, in {days} days**", "**最近 {days} 天最频繁的告警**")
AGREED = Phrase(
    "People agreed with {right} of the {judged} diagnoses that they judged, out of {total} incidents.",
    "{total} 个事件中有 {judged} 个诊断得到评价，其中 {right} 个被认可。",
)
RUNNING = Phrase("▶️ Running.", "▶️ 运行中。")
IS_PAUSED = Phrase("⏸️ Paused by {who}.", "⏸️ 已被 {who} 暂停。")
MODEL = Phrase(
    "{mark} Model: {name}. Triage has used {used:,} of {most:,} tokens today. {detail}",
    "{mark} 模型：{name}。今日自动排查已用 {used:,} / {most:,} token。{detail}",
)
NO_MODEL = Phrase("No model: alerts get the evidence report.", "未配置模型：告警只会得到证据报告。")
QUEUE = Phrase(
    "{incidents} open incidents, {jobs} jobs waiting, {posts} messages to send, {notes} notes.",
    "未恢复事件 {incidents} 个，等待中的任务 {jobs} 个，待发送消息 {posts} 条，笔记 {notes} 条。",
)
NO_SOURCES = Phrase("No sources are set.", "未配置数据源。")

_MARKS = {"ok": "✅", "warning": "⚠️", "failed": "❌"}


async def incidents_overview(store: Store, threads: Threads, language: Language) -> str:
    """What is open comes first, however old it is."""
    since = time.time() - DAYS * 86_400
    shown = await store.incidents.most_pressing(INCIDENTS_SHOWN)
    left_out = await store.incidents.count(Search(state="open")) - len(shown)
    shown += await store.incidents.recent(INCIDENTS_SHOWN - len(shown), search=Search(state="over", since=since))
    if not shown:
        return NO_INCIDENTS(language, days=DAYS)
    paused = bool(await store.switches.get(PAUSED))
    lines = [RECENT(language), *[_line(each, await threads.link_to(each), language, paused=paused) for each in shown]]
    lines += [f"- {MORE_OPEN(language, count=left_out)}"] if left_out > 0 else []
    if noisiest := await store.episodes.noisiest(since):
        lines += ["", NOISIEST(language, days=DAYS), *(f"- {literal(name)} ×{times}" for name, times in noisiest)]
    if votes := await store.incidents.feedback(lately := Search(since=since)):
        total = await store.incidents.count(lately)
        lines += ["", AGREED(language, right=votes["right"], judged=votes.total(), total=total)]
    return "\n".join(lines)


async def status_overview(settings: Settings, store: Store, toolbox: Toolbox, language: Language) -> str:
    pauser, health = await store.switches.get(PAUSED), await check_health(settings, toolbox)
    counts, model = await status_counts(settings, store, toolbox), NO_MODEL(language)
    if check := health.model(language):
        name, detail = literal(check.name), literal(check.detail)
        model = MODEL(language, mark=_MARKS[check.state], name=name, detail=detail, **counts)
    sources = [f"- {_MARKS[each.state]} {literal(f'{each.name}: {each.detail}')}" for each in health.sources(language)]
    standing = IS_PAUSED(language, who=literal(pauser)) if pauser else RUNNING(language)
    return "\n\n".join([standing, model, QUEUE(language, **counts), "\n".join(sources) or NO_SOURCES(language)])


async def status_counts(settings: Settings, store: Store, toolbox: Toolbox) -> dict[str, int]:
    return {
        "incidents": await store.incidents.count(Search(state="firing")),
        "jobs": sum(kind.jobs for kind in await store.jobs.backlog()),
        "posts": await store.outbox.backlog(),
        "notes": len(await toolbox.notebook.all()),
        "used": await store.spending.today(),
        "most": settings.config.triage.tokens_per_day,
    }


def _line(incident: Incident, address: str | None, language: Language, *, paused: bool) -> str:
    is_asked, report = incident.kind == "asked", incident.trusted_report
    mark = "✅" if incident.resolved_at else "🔎" if is_asked else "🔴" if urgency(incident.severity) <= 1 else "🟠"
    title = link(f"{incident.id} {FLOOD(language) if incident.kind == 'flood' else clip(incident.title, 80)}", address)
    cause = f" → {literal(report.service)}" if report and report.service and report.service != incident.title else ""
    facts = [
        f"- {mark} {title}{cause}",
        CALLED_WRONG(language) if incident.is_disputed else "",
        HELD_BY_PAUSE(language) if paused and incident.phase == "new" and not is_asked else "",
        f"👤 {literal(incident.owner)}" if incident.owner else "",
        AGO(language, time=duration(time.time() - incident.opened_at, language)),
    ]
    return " · ".join(filter(None, facts))
