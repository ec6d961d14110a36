"""A cache that is full. Most are, by design, so it counts only when writes fail or evictions leap."""

from collections.abc import Iterator

from engine.language import Phrase
from tools.diagnosis import trends
from tools.diagnosis.faults import Fault
from tools.diagnosis.inspect.look import Look
from tools.diagnosis.proofs import moved
from tools.diagnosis.words import NOTHING, Words, amount, say, since

FULL = 0.9

_FULL = Phrase("{title} is full{since}{figures}{effect}.", "{title} 内存已满{since}{figures}{effect}。")
_NEARLY = Phrase("{title} is filling up{since}{figures}.", "{title} 内存即将用尽{since}{figures}。")
_FIGURES = Phrase(": {used} of {limit}", "：已用 {used}，上限 {limit}")
_REFUSES = Words(", and it refuses writes", "，正在拒绝写入")
_EVICTS = Phrase(", and it evicts {rate}", "，淘汰速率为 {rate}")


def full(look: Look, refusals: str, step: Phrase) -> Iterator[Fault]:
    """By the needs `memory in use`, `memory limit`, `refused writes` and `evictions`."""
    is_asked = look.is_asked_about("memory")
    lines, refused = look.complaints(refusals), look.spells("refused writes", bool)[:1]
    evicting = look.rises("evictions", times=5, by=1)[:1]
    near = look.spells("memory in use", lambda share: share >= (0.7 if is_asked or lines or evicting else FULL))[:1]
    if not (lines or refused or evicting or (near and is_asked)):
        return
    figures = NOTHING
    for reading, spell in near:
        limit = look.latest("memory limit", reading) or 0
        used = (trends.current(reading.points, look.seen) or spell.last) * limit
        figures = say(_FIGURES, used=amount(used, "bytes"), limit=amount(limit, "bytes"))
    effect = (
        _REFUSES
        if lines or refused
        else say(_EVICTS, rate=amount(evicting[0][1].level, "per second"))
        if evicting
        else NOTHING
    )
    onsets = [each.since for each in lines] + [spell.since for _, spell in refused + evicting or near]
    began = min(filter(None, onsets), default=None)
    yield look.fault(
        "cache.full",
        say(
            _FULL if effect or near[0][1].last >= 0.98 else _NEARLY,
            title=look.title,
            since=since(began),
            figures=figures,
            effect=effect,
        ),
        since=began,
        proofs=[moved(*each) for each in (*near, *refused, *evicting)],
        lines=lines,
        steps=[say(step)],
        harmful=bool(effect),
    )
