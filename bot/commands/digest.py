"""The last seven days in a few lines: what broke, what keeps breaking, and how often the bot was right."""

import time
from collections import Counter
from collections.abc import Iterable, Sequence
from statistics import median

from bot.incidents.incident import Incident
from bot.incidents.outcome import outcome
from bot.store.incident_search import Search, State
from bot.store.store import Store
from bot.text.markdown import code, literal
from bot.text.times import duration
from bot.triage.cards.report import CONFIDENCE
from engine.language import Language, Phrase

DAYS = 7
SHOWN = 5
DIAGNOSES_AT_ONCE = 50
PAGE, MAX_INCIDENTS = 200, 10_000
_OF_ALERTS: tuple[State, ...] = ("firing", "resolved")

QUIET = Phrase("No incidents in the last {days} days.", "最近 {days} 天没有事件。")
HEADING = Phrase(
    "**Incidents in the last {days} days: {count}.** Still open: {open}.",
    "**最近 {days} 天共 {count} 个事件**，未恢复 {open} 个。",
)
ONLY_NEWEST = Phrase("These figures are of the newest {count}.", "以上各项仅统计最新的 {count} 个。")
BY_KIND = Phrase("**By kind:** {kinds}", "**按类型：** {kinds}")
NOTHING_WORSE = Phrase("nothing got worse", "并未变差")
NO_KIND = Phrase("no fault named", "未确定故障")
REPEATS = Phrase("**Repeats:** {faults}", "**反复出现：** {faults}")
NOISIEST = Phrase("**Rules that fired most:** {rules}", "**触发最多的规则：** {rules}")
NEEDLESS = Phrase("**Rules that fired when nothing got worse:** {rules}", "**并未变差却触发的规则：** {rules}")
TAKEN = Phrase("**Time to take:** {time}, the median of {count}", "**认领用时：** {time}（{count} 个的中位数）")
RESOLVED = Phrase("**Time to resolve:** {time}, the median of {count}", "**恢复用时：** {time}（{count} 个的中位数）")
JUDGED = Phrase("**Reports that people called right:** {shares}", "**被认可的报告：** {shares}")
SHARE = Phrase("{right} of {judged} with {level} confidence", "置信度{level}的 {judged} 份中有 {right} 份")
NOT_JUDGED = Phrase("Nobody judged a report.", "没有人评价过报告。")


async def digest(store: Store, language: Language) -> str:
    since = time.time() - DAYS * 86_400
    everything = await _opened_since(store, since)
    if not (incidents := [each for each in everything if each.kind != "asked"]):
        return QUIET(language, days=DAYS)
    harmless = await _harmless(store, incidents)
    kinds = Counter(NOTHING_WORSE(language) if each.id in harmless else _kind_of(each, language) for each in incidents)
    lines = [BY_KIND(language, kinds=_most(kinds.items(), 10))]
    believed = (each.report for each in incidents if each.report and each.report.kind and each.suspect)
    faults = Counter(f"{literal(report.service or '')} {code(report.kind or '')}" for report in believed)
    if repeats := _most(pair for pair in faults.items() if pair[1] > 1):
        lines.append(REPEATS(language, faults=repeats))
    if noisiest := _most((literal(name), times) for name, times in await store.episodes.noisiest(since, SHOWN)):
        lines.append(NOISIEST(language, rules=noisiest))
    if needless := _most(Counter(literal(each.title) for each in incidents if each.id in harmless).items()):
        lines.append(NEEDLESS(language, rules=needless))
    taken_at = await store.incidents.first_moments("taken", since)
    for phrase, spans in (
        (TAKEN, [taken_at[each.id] - each.opened_at for each in incidents if each.id in taken_at]),
        (RESOLVED, [each.resolved_at - each.started_at for each in incidents if each.resolved_at]),
    ):
        lines += [phrase(language, time=duration(median(spans), language), count=len(spans))] if spans else []
    lines.append(_judged(everything, language))
    lines += [ONLY_NEWEST(language, count=MAX_INCIDENTS)] if len(everything) >= MAX_INCIDENTS else []
    firing, over = [await store.incidents.count(Search(state=each, opened_since=since)) for each in _OF_ALERTS]
    heading = HEADING(language, days=DAYS, count=firing + over, open=firing)
    return "\n".join([heading, "", *(f"- {line}" for line in lines)])


async def _opened_since(store: Store, since: float) -> list[Incident]:
    """A page at a time, since reading their reports holds up the event loop."""
    found: list[Incident] = []
    while len(found) < MAX_INCIDENTS:
        page = await store.incidents.recent(PAGE, before=found[-1].id if found else None)
        found += (recent := [each for each in page if each.opened_at >= since])
        if len(recent) < PAGE:
            break
    return found


async def _harmless(store: Store, incidents: Sequence[Incident]) -> set[int]:
    reports = {each.id: report for each in incidents if not each.suspect and (report := each.trusted_report)}
    ids, found = list(reports), set[int]()
    for start in range(0, len(ids), DIAGNOSES_AT_ONCE):
        diagnoses = await store.incidents.diagnoses(ids[start : start + DIAGNOSES_AT_ONCE])
        found |= {number for number, each in diagnoses.items() if outcome(reports[number], each) == "harmless"}
    return found


def _kind_of(incident: Incident, language: Language) -> str:
    if incident.report and incident.report.kind and incident.suspect:
        return code(incident.report.kind)
    return NO_KIND(language)


def _judged(incidents: Sequence[Incident], language: Language) -> str:
    votes = Counter((vote.confidence, vote.feedback) for incident in incidents for vote in incident.votes)
    shares = [
        SHARE(language, right=votes[level, "right"], judged=judged, level=word(language))
        for level, word in CONFIDENCE.items()
        if (judged := votes[level, "right"] + votes[level, "wrong"])
    ]
    return JUDGED(language, shares="; ".join(shares)) if shares else NOT_JUDGED(language)


def _most(counts: Iterable[tuple[str, int]], shown: int = SHOWN) -> str:
    return ", ".join(f"{name} ×{count}" for name, count in sorted(counts, key=lambda pair: (-pair[1], pair[0]))[:shown])
