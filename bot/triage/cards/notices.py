"""The short things that a thread and its timeline say of an incident's life."""

from collections.abc import Sequence

from bot.incidents.alert import Episode
from bot.text.cards import Card
from bot.text.markdown import link, literal, prose
from bot.text.times import time_of_day
from bot.triage.analysis.case import spell
from bot.triage.analysis.lessons import Lesson
from engine.language import Language, Phrase
from engine.text import clip

FIRED = Phrase("{alerts} began to fire.", "{alerts} 开始告警。")
FIRED_AGAIN = Phrase("{alerts} is firing again since {time}.", "{alerts} 自 {time} 起再次告警。")
ALSO_FIRING = Phrase("Also firing since {time}: {alerts}", "自 {time} 起另有告警：{alerts}")
JOINED = Phrase("{alerts} joined: it is the same fault.", "{alerts} 属于同一故障，已并入。")
PARTED = Phrase(
    "{alerts} moved to incident {id}: it is not the same fault.", "{alerts} 并非同一故障，已移至事件 {id}。"
)
SPLIT = Phrase("{who} split off {alerts}.", "{who} 拆分出 {alerts}。")
TAKEN = Phrase("{who} is on it.", "{who} 正在处理。")
CLOSED = Phrase("{who} closed this investigation.", "{who} 已关闭此次排查。")
LOOKED = Phrase(
    "🔎 I looked again at {time}, and find the same. {headline}", "🔎 已于 {time} 重新排查，结论不变。{headline}"
)
ALL_CLEAR = Phrase("Every alert has resolved.", "所有告警均已恢复。")
SEEN_BEFORE = Phrase("🧠 This has happened before ({link}).", "🧠 此告警此前出现过（{link}）。")
LAST_TIME = Phrase("last time", "上一次")
CAUSE_THEN = Phrase("The cause then: {cause}", "当时的原因：{cause}")
WHAT_WORKED = Phrase("What worked: {fix}", "当时有效的操作：{fix}")

# Why a proposal is withdrawn.
MOVED = Phrase("Its alert has moved to another thread.", "对应的告警已移至其他帖子。")
ALERT_RESOLVED = Phrase("The alert resolved.", "告警已恢复。")
DISPUTED = Phrase("The report behind it was called wrong.", "其依据的报告已被判定有误。")


def names(episodes: Sequence[Episode]) -> str:
    each_name = (" ".join(filter(None, (episode.name, episode.service or episode.node))) for episode in episodes)
    return clip(", ".join(dict.fromkeys(each_name)), 200)


def fired(episodes: Sequence[Episode], language: Language) -> str:
    return FIRED(language, alerts=names(episodes))


def also_firing(episodes: Sequence[Episode], language: Language) -> Card:
    return Card(f"➕ {literal(ALSO_FIRING(language, alerts=names(episodes), time=time_of_day(episodes[0].began)))}")


def fired_again(episodes: Sequence[Episode], language: Language, headline: str = "") -> Card:
    said = FIRED_AGAIN(language, alerts=names(episodes), time=time_of_day(episodes[0].began))
    return Card(f"🔁 {literal(said)} {prose(headline)}".strip())


def seen_before(lesson: Lesson, language: Language) -> Card:
    parts = [SEEN_BEFORE(language, link=link(LAST_TIME(language), lesson.links[-1] if lesson.links else None))]
    parts += [CAUSE_THEN(language, cause=literal(lesson.cause))] if lesson.cause else []
    parts += [WHAT_WORKED(language, fix=literal(spell(lesson.fix)))] if lesson.fix else []
    return Card("\n\n".join(parts))
