"""A checkup as Markdown."""

from collections.abc import Iterator, Sequence

from bot.text.markdown import code_block, literal, prose
from engine.language import Language, Phrase
from tools.diagnosis.checkup.findings import Ahead, BlindSpot, Checkup, Present
from tools.diagnosis.words import duration, listing

MAX_SHOWN = 10  # of each list, in a message
MAX_MENDS = 3  # in a message. Of the other blind spots, it only says whose they are

FAULTS_FOUND = Phrase(
    "**Checkup: {faults} at fault now, {ahead} ahead.**", "**巡检：当前故障 {faults} 项，隐患 {ahead} 项。**"
)
ALL_WELL = Phrase("**Checkup: no fault, and nothing is running out.**", "**巡检：没有故障，也没有即将耗尽的资源。**")
NO_FAULT = Phrase("**Checkup: no fault.**", "**巡检：没有故障。**")
PARTLY_WELL = Phrase(
    "**Checkup: incomplete.** No fault shows in what could be read.", "**巡检：未能完成。**已读取的部分未见故障。"
)
UNSEEN = Phrase("**Checkup: I cannot tell, as no component could be seen.**", "**巡检：未能看到任何组件，无法判断。**")
SCOPE = Phrase("Components: {count}. History read: {length}.", "组件：{count} 个；已读取的历史：{length}。")
SCOPE_NO_PAST = Phrase("Components: {count}. No history to forecast from.", "组件：{count} 个；没有可用于预测的历史。")
NOW = Phrase("**At fault now**", "**当前故障**")
AHEAD = Phrase("**Ahead**", "**隐患**")
BLIND = Phrase("**Blind spots**", "**盲区**")
NOT_CHECKED = Phrase("**Not checked**", "**未检查**")
AFFECTED = Phrase("Affected: {names}.", "受影响：{names}。")
URGENT = Phrase("**Urgent:**", "**紧急：**")
MORE = Phrase("{count} more: see `pulseagent checkup --all`.", "另有 {count} 项：见 `pulseagent checkup --all`。")
MORE_SPOTS = Phrase(
    "{count} more, at {names}: `pulseagent checkup --all` has each with its mend.",
    "另有 {count} 处，涉及 {names}：`pulseagent checkup --all` 会逐一给出修补方法。",
)


def checkup_markdown(
    checkup: Checkup, language: Language, *, whole: bool = False, part_of: Checkup | None = None
) -> str:
    """Unless it is to be `whole`, it fits a message. If it is `part_of` another, the heading counts that."""
    most = None if whole else MAX_SHOWN
    sections = {
        NOW: [_fault(each, language) for each in checkup.faults],
        AHEAD: [_ahead(each, language) for each in checkup.ahead],
        NOT_CHECKED: [literal(each) for each in checkup.not_checked],
    }
    parts = [_heading(part_of or checkup, language)]
    for title, items in sections.items():
        more = [MORE(language, count=len(items) - most)] if most and len(items) > most else []
        if items:
            parts.append("\n".join([title(language), *(f"- {item}" for item in (*items[:most], *more))]))
    if checkup.blind_spots:
        parts += [BLIND(language), *_blind_spots(checkup.blind_spots, language, None if whole else MAX_MENDS)]
    return "\n\n".join(parts)


def _heading(checkup: Checkup, language: Language) -> str:
    if checkup.faults or checkup.ahead:
        verdict = FAULTS_FOUND(language, faults=len(checkup.faults), ahead=len(checkup.ahead))
    elif not checkup.components:
        return UNSEEN(language)
    else:
        verdict = (PARTLY_WELL if checkup.not_checked else ALL_WELL if checkup.history else NO_FAULT)(language)
    scope = SCOPE if checkup.history else SCOPE_NO_PAST
    return f"{verdict} {scope(language, count=checkup.components, length=duration(checkup.history)(language))}"


def _fault(fault: Present, language: Language) -> str:
    affected = AFFECTED(language, names=listing(fault.affected)(language)) if fault.affected else ""
    return " ".join(filter(None, (literal(fault.summary(language)), literal(affected), prose(fault.step(language)))))


def _ahead(ahead: Ahead, language: Language) -> str:
    urgent = [URGENT(language)] if ahead.is_urgent else []
    return " ".join([*urgent, literal(ahead.summary(language)), prose(ahead.step(language))])


def _blind_spots(spots: Sequence[BlindSpot], language: Language, most: int | None) -> Iterator[str]:
    for spot in spots[:most]:
        yield f"{literal(spot.what(language))} {prose(spot.how(language))}\n{code_block(spot.paste)}"
    if most and (rest := spots[most:]):
        names = listing(dict.fromkeys(each.service for each in rest))
        yield MORE_SPOTS(language, count=len(rest), names=literal(names(language)))
