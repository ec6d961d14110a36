"""The card that ends a run, however it ended."""

from bot.conversations.question import MAX_FILES_AT_ONCE, Attachments
from bot.text.cards import Card
from bot.text.markdown import code_block, literal
from bot.text.times import time_of_day
from engine.budget import Limit
from engine.language import Language, Phrase
from engine.loop import Outcome

LIMITS: dict[Limit, Phrase] = {
    "steps": Phrase("I stopped at my limit on steps, so this may be incomplete.", "已达到步数上限，回答可能不完整。"),
    "seconds": Phrase("I stopped at my limit on time, so this may be incomplete.", "已达到时间上限，回答可能不完整。"),
    "tokens": Phrase(
        "I stopped at my limit on tokens, so this may be incomplete.", "已达到 token 上限，回答可能不完整。"
    ),
    "repeats": Phrase(
        "I stopped at my limit on repeating one call, so this may be incomplete.",
        "已达到重复调用上限，回答可能不完整。",
    ),
}
CUT_SHORT = Phrase("The model's limit on output cut this short.", "回答因模型的输出上限被截断。")
EMPTY = Phrase("The model gave an empty answer. Please ask again.", "模型返回了空回答，请再问一次。")
STOPPED = Phrase("Stopped.", "已停止。")
INTERRUPTED = Phrase("Interrupted before it was finished.", "尚未完成即被中断。")
FAILED = Phrase("I could not answer: {why}", "无法回答：{why}")
RETRYING = Phrase(
    "I will keep trying until {time}, and answer in this message.", "我会持续重试到 {time}，并在这条消息中回答。"
)
NO_MODEL = Phrase(
    "I have no model, so I cannot answer questions. To give me one, set `OPENAI_API_KEY`, or `OPENAI_BASE_URL` and "
    "`OPENAI_MODEL`. Without one, name a service and I say what code finds there. Alerts and files work too.",
    "尚未配置模型，无法回答问题。请设置 `OPENAI_API_KEY`，或 `OPENAI_BASE_URL` 与 `OPENAI_MODEL`。"
    "没有模型时，可以提到某个服务，我会给出程序的检查结果；告警和文件也照常可用。",
)
READ_BY_CODE = Phrase("Read by code: no model is set.", "由程序读取：未配置模型。")
NOT_READ = Phrase(
    "**Not read:** {names}. I read {most} files at a time, so send these again.",
    "**未读取：** {names}。每次最多读取 {most} 个文件，请重新发送这些文件。",
)


class Unanswered(Card):
    """A card that says why there is no answer."""


def answered(outcome: Outcome, language: Language) -> Card:
    footnote = LIMITS[outcome.limit](language) if outcome.limit else CUT_SHORT(language) if outcome.cut_short else ""
    return Card(outcome.text, footnote) if outcome.text.strip() else Unanswered(EMPTY(language), footnote)


def stopped(so_far: str, language: Language) -> Card:
    return Card(so_far, STOPPED(language)) if so_far.strip() else Card(STOPPED(language))


def failed(why: str, language: Language) -> Card:
    return Unanswered(FAILED(language, why=literal(why)))


def delayed(why: str, until: float, language: Language) -> Card:
    return Card(FAILED(language, why=literal(why)), RETRYING(language, time=time_of_day(until)))


def without_model(attachments: Attachments, language: Language) -> Card:
    if not attachments.readings:
        return Unanswered(NO_MODEL(language))
    parts = [f"**{literal(name)}** [{each.id}]\n{code_block(each.text)}" for name, each in attachments.readings.items()]
    if attachments.unopened:  # first, since ten readings would bury it
        parts.insert(0, NOT_READ(language, names=literal(", ".join(attachments.unopened)), most=MAX_FILES_AT_ONCE))
    all_failed = all(reading.status == "error" for reading in attachments.readings.values())
    return (Unanswered if all_failed else Card)("\n\n".join(parts), READ_BY_CODE(language))
