"""The message that opens an incident's thread, and that always says how the incident stands."""

from collections.abc import Sequence

from bot.incidents.alert import Census, Episode, urgency
from bot.incidents.incident import Incident
from bot.incidents.report import Report
from bot.text.cards import Card
from bot.text.markdown import link, literal, prose
from bot.text.times import date_and_time, duration
from bot.triage.analysis.case import summary_of
from bot.triage.cards.report import CONFIDENCE, deploy_line
from engine.language import Language, Phrase
from engine.text import clip

MEMBERS_SHOWN = 5
KINDS_SHOWN = 12
FINDING_LENGTH = 300

FIRING = Phrase("Firing since {time}", "自 {time} 起告警")
RESOLVED = Phrase("resolved after {duration}", "已恢复，持续 {duration}")
ASKED = Phrase("Investigating: {title}", "排查：{title}")
FLOOD = Phrase("Too many alerts for a thread each", "告警过多，已合并汇总")
FLOOD_HINT = Phrase(
    "Reply “split NAME” to give an alert or service its own thread.", "回复“split 名称”可为某个告警或服务单独开帖。"
)
COUNT = Phrase("{firing} of {total} alerts firing", "{total} 条告警中 {firing} 条未恢复")
UNSEEN = Phrase("{count} more that Alertmanager did not list", "另有 {count} 条未被 Alertmanager 列出")
LOST_SIGHT = Phrase(
    "⚠️ Grafana ended it without seeing it recover ({reason}). The problem may be going on.",
    "⚠️ Grafana 未观察到恢复即结束了告警（{reason}），问题可能仍在持续。",
)
MORE = Phrase("and {count} more", "及其他 {count} 项")
CAUSE = Phrase("Likely cause: **{service}** (confidence {level})", "可能原因：**{service}**（置信度{level}）")
GUESS = Phrase("Possible cause: **{service}** (confidence {level})", "疑似原因：**{service}**（置信度{level}）")
JOINED = Phrase("Part of {other}: it is the same fault.", "与 {other} 属于同一故障，已并入。")
INCIDENT = Phrase("incident {id}", "事件 {id}")
SOURCE = Phrase("source", "来源")
RUNBOOK = Phrase("runbook", "运行手册")
PAUSED = Phrase("Triage is paused. /pulse resume ends the pause.", "自动排查已暂停，可用 /pulse resume 恢复。")


def head_card(
    incident: Incident,
    episodes: Sequence[Episode],
    census: Census,
    language: Language,
    *,
    page: str | None,
    paused: bool = False,
) -> Card:
    first = next((each for each in episodes if each.labels == incident.labels), episodes[0] if episodes else None)
    parts = [_title(incident, first, language)]
    if first and incident.kind != "flood" and (summary := summary_of(first.annotations)):
        parts.append(literal(clip(summary, 400)))
    if incident.kind != "asked":
        parts += [_standing(incident, census, language), _members(episodes, census, language)]
    if incident.resolved_at and (reason := episodes and max(episodes, key=lambda each: each.seen_at).lost_sight):
        parts.append(LOST_SIGHT(language, reason=reason))
    if incident.report and not incident.is_disputed and incident.kind != "flood":
        parts += _finding(incident.report, language)
    addresses = {
        INCIDENT(language, id=incident.id): page,
        SOURCE(language): incident.generator_url,
        RUNBOOK(language): first and first.annotations.get("runbook_url"),
    }
    parts.append(
        " · ".join(
            link(label, url) for label, url in addresses.items() if url and url.startswith("http") and len(url) < 2000
        )
    )
    waiting = paused and incident.report is None and incident.resolved_at is None
    status = PAUSED(language) if waiting else FLOOD_HINT(language) if incident.kind == "flood" else ""
    return Card("\n\n".join(filter(None, parts)), status)


def joined_card(incident: Incident, other: Incident, other_link: str | None, language: Language) -> Card:
    target = link(INCIDENT(language, id=other.id), other_link)
    return Card(f"🔗 **{literal(incident.title)}**\n\n{JOINED(language, other=target)}")


def _finding(report: Report, language: Language) -> list[str]:
    """The channel shows only the head, so it says what is wrong: in code's words, which need no caveat."""
    if not report.service:
        return [prose(clip(report.summary, FINDING_LENGTH))] if report.written_by == "evidence" else []
    cause = GUESS if report.confidence == "low" else CAUSE
    parts = [cause(language, service=literal(report.service), level=CONFIDENCE[report.confidence](language))]
    if report.fault and report.confidence != "low":
        parts.append(prose(clip(report.fault.summary, FINDING_LENGTH)))
    return parts + ([deploy_line(report.deploy, language)] if report.deploy else [])


def _title(incident: Incident, first: Episode | None, language: Language) -> str:
    if incident.kind == "asked":
        return f"🔎 **{ASKED(language, title=literal(incident.title))}**"
    name = FLOOD(language) if incident.kind == "flood" else literal(clip(incident.title, 150))
    # Grafana calls every rule's failure DatasourceError or DatasourceNoData, and names the rule in a label.
    subject = first and incident.kind != "flood" and (first.labels.get("rulename") or first.service or first.node)
    words = [f"**{name}**", *([literal(clip(subject, 80))] if subject else [])]
    if incident.resolved_at:
        lasted = duration(incident.resolved_at - incident.started_at, language)
        return "✅ " + " · ".join([*words, RESOLVED(language, duration=lasted)])
    mark = "🔴" if urgency(incident.severity) <= 1 else "🟠"
    return f"{mark} " + " · ".join(words + ([literal(incident.severity)] if incident.severity else []))


def _standing(incident: Incident, census: Census, language: Language) -> str:
    if incident.resolved_at:
        return f"{date_and_time(incident.started_at)} → {date_and_time(incident.resolved_at)}"
    facts = [FIRING(language, time=date_and_time(incident.started_at))]
    if census.total > 1:
        facts.append(COUNT(language, firing=census.firing, total=census.total))
    if unseen := sum(incident.unseen.values()):
        facts.append(UNSEEN(language, count=unseen))
    return " · ".join(facts)


def _members(episodes: Sequence[Episode], census: Census, language: Language) -> str:
    """Each kind of alert where there are several, or else each member by the labels that tell it apart."""
    if census.kinds > 1:
        severity = {(each.name, each.service): urgency(each.severity) for each in episodes}
        ordered = sorted(
            census.tallies, key=lambda tally: (not tally.firing, severity.get((tally.name, tally.service), 9))
        )
        lines = [
            (
                tally.firing,
                " ".join(filter(None, (tally.name, tally.service, f"×{tally.total}" if tally.total > 1 else ""))),
            )
            for tally in ordered[:KINDS_SHOWN]
        ]
        left_out = census.kinds - len(lines)
    else:
        members = list({each.fingerprint: each for each in reversed(episodes)}.values())[::-1]
        if len(members) < 2:
            return ""
        shared = set.intersection(*(set(each.labels.items()) for each in members))
        members.sort(key=lambda each: (each.ends_at is not None, sorted(each.labels.items())))
        lines = [
            (
                each.ends_at is None,
                " ".join(value for name, value in each.labels.items() if (name, value) not in shared),
            )
            for each in members[:MEMBERS_SHOWN]
        ]
        left_out = census.total - len(lines)
    shown = [f"- {'🔥' if firing else '✅'} {literal(clip(text, 120))}" for firing, text in lines]
    return "\n".join(shown + ([f"- {MORE(language, count=left_out)}"] if left_out > 0 else []))
