"""The message that opens an incident's thread, and that always says how the incident stands."""

import re
from collections.abc import Sequence

from bot.incidents.alert import Census, Episode, urgency
from bot.incidents.incident import Incident
from bot.incidents.report import Report
from bot.text.cards import Button, Card
from bot.text.markdown import code, link, literal, prose
from bot.text.times import date_and_time, duration
from bot.triage.analysis.case import summary_of
from bot.triage.cards.report import CONFIDENCE, deploy_line
from engine.language import Language, Phrase
from engine.text import clip, shorten

MEMBERS_SHOWN = 5
KINDS_SHOWN = 12
LABELS_SHOWN = 4
FINDING_LENGTH = 300

_ROUTINE = re.compile(
    r"alertname|severity|prometheus(_replica)?|replica|endpoint|uid|id|metrics_path|grafana_\w+|__\w+"
)

FIRING = Phrase("Firing since {time}", "自 {time} 起告警")
RESOLVED = Phrase("It resolved after {duration}: ", "已恢复，持续 {duration}：")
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
PAUSED = Phrase("Triage is paused. Reply “resume” to end the pause.", "自动排查已暂停，回复“resume”即可恢复。")
CLOSED = Phrase("It is closed: ", "已关闭：")
HOW_SURE = Phrase("Confidence {level}.", "置信度{level}。")
HAS_IT = Phrase("👤 {who} is on it.", "👤 {who} 正在处理。")
HAD_IT = Phrase("👤 {who} had it.", "👤 由 {who} 处理。")
NOBODY = Phrase("Nobody has it yet.", "尚无人认领。")
TAKE = Phrase("I'm on it", "我来处理")
LOOK = Phrase("Look again", "重新排查")
SILENCE = Phrase("Silence for {time}", "静默 {time}")
CLOSE = Phrase("Close", "关闭")


def head_card(
    incident: Incident,
    episodes: Sequence[Episode],
    census: Census,
    language: Language,
    *,
    page: str | None,
    paused: bool = False,
) -> Card:
    """What is broken, whom it hurts, and who has it. The channel shows only this, and a notification its first line."""
    first = next((each for each in episodes if each.labels == incident.labels), episodes[0] if episodes else None)
    report = incident.trusted_report
    fault = report.fault.summary if report and report.fault and report.confidence != "low" else ""
    alert = _alert(incident, first, language)
    parts = [_first_line(incident, f"**{prose(shorten(fault, FINDING_LENGTH))}**" if fault else alert, language)]
    about = [alert] if fault else []
    if first and incident.kind != "flood":
        summary = shorten(summary_of(first.annotations), FINDING_LENGTH)
        about += [literal(summary), _telling_labels(first, f"{alert} {summary}") if census.total == 1 else ""]
    finding, the_alert = _finding(report, incident, language) if report else [], " · ".join(filter(None, about))
    parts += [*finding, the_alert] if fault else [the_alert, *finding]
    if incident.kind != "asked":
        parts += [_standing(incident, census, language), _members(episodes, census, language)]
    last = max(episodes, key=lambda each: (each.seen_at, bool(each.lost_sight)), default=None)
    if incident.resolved_at and last and last.lost_sight:
        parts.append(LOST_SIGHT(language, reason=last.lost_sight))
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
    hint = PAUSED(language) if waiting else FLOOD_HINT(language) if incident.kind == "flood" else ""
    owner = (HAD_IT if incident.resolved_at else HAS_IT)(language, who=incident.owner) if incident.owner else ""
    nobody = "" if incident.resolved_at or incident.kind == "asked" else NOBODY(language)
    return Card("\n\n".join(filter(None, parts)), f"{owner or nobody} {hint}".strip())


def head_buttons(incident: Incident, language: Language, silence_seconds: float | None) -> tuple[Button, ...]:
    number = str(incident.id)
    take = Button(TAKE(language), "take", number, "plain" if incident.owner else "primary")
    buttons = [take, Button(LOOK(language), "look", number)]
    if incident.kind == "asked":
        buttons.append(Button(CLOSE(language), "close", number))
    elif silence_seconds:
        buttons.append(Button(SILENCE(language, time=duration(silence_seconds, language)), "silence", number))
    return () if incident.resolved_at else tuple(buttons)


def joined_card(incident: Incident, other: Incident, other_link: str | None, language: Language) -> Card:
    target = link(INCIDENT(language, id=other.id), other_link)
    return Card(f"🔗 **{literal(incident.title)}**\n\n{JOINED(language, other=target)}")


def _first_line(incident: Incident, words: str, language: Language) -> str:
    if incident.resolved_at:  # first, since a fault's sentence is in the present tense
        ending = CLOSED if incident.kind == "asked" else RESOLVED
        return f"✅ {ending(language, duration=duration(incident.resolved_at - incident.started_at, language))}{words}"
    return f"{'🔎' if incident.kind == 'asked' else '🔴' if urgency(incident.severity) <= 1 else '🟠'} {words}"


def _alert(incident: Incident, first: Episode | None, language: Language) -> str:
    if incident.kind == "asked":
        return f"**{ASKED(language, title=literal(incident.title))}**"
    name = FLOOD(language) if incident.kind == "flood" else literal(clip(incident.title, 150))
    # Grafana calls every rule's failure DatasourceError or DatasourceNoData, and names the rule in a label.
    subject = first and incident.kind != "flood" and (first.labels.get("rulename") or first.service or first.node)
    facts = filter(None, (subject or "", "" if incident.resolved_at else incident.severity))
    return " · ".join([f"**{name}**", *(literal(clip(fact, 80)) for fact in facts)])


def _telling_labels(alert: Episode, told: str) -> str:
    """Those that say where it is, such as a mount point or a queue."""
    telling = [(n, v) for n, v in alert.labels.items() if v and literal(v) not in told and not _ROUTINE.fullmatch(n)]
    telling.sort(key=lambda label: label[0] in ("instance", "job"))
    return " ".join(code(clip(f"{name}={value}", 80)) for name, value in telling[:LABELS_SHOWN])


def _finding(report: Report, incident: Incident, language: Language) -> list[str]:
    """In code's words, which need no caveat."""
    if not report.service:
        return [prose(shorten(report.summary, FINDING_LENGTH))] if report.written_by == "evidence" else []
    level = CONFIDENCE[report.confidence](language)
    if not report.fault or report.confidence == "low":
        return [
            (GUESS if report.confidence == "low" else CAUSE)(language, service=literal(report.service), level=level)
        ]
    impact = (incident.diagnosis.headline if incident.diagnosis else "").partition(report.fault.summary)[2].strip()
    finding = f"{prose(shorten(impact, FINDING_LENGTH))} {HOW_SURE(language, level=level)}".strip()
    return [finding, *([deploy_line(report.deploy, language)] if report.deploy and report.deploy.link else [])]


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
