"""The order of the questions, and what is said before and after them."""

import os
from pathlib import Path

from bot.settings.variables import KNOWN
from bot.slack.manifest import new_app_link
from bot.terminal.init.dialogue import Dialogue
from bot.terminal.init.draft import Draft
from bot.terminal.init.files import in_the_way, write_files
from bot.terminal.init.first_action import FirstAction
from bot.terminal.init.receiver import Address, ask_address, tell_receiver
from bot.terminal.init.topics import TOPICS
from bot.terminal.init.trial import settle
from bot.terminal.output import say
from bot.text.errors import Failure
from engine.language import Language, Phrase

ALREADY_THERE = Phrase(
    "init overwrites nothing, and this folder already has {files}. Edit by hand and run pulseagent doctor, "
    "or run init in an empty folder and copy what you need.",
    "init 不会覆盖任何文件，而当前目录已有 {files}。"
    "请直接编辑并运行 pulseagent doctor，或在空目录中运行 init 再复制所需的内容。",
)
READ_ONLY = Phrase("This user may not write in {folder}.", "当前用户无权写入 {folder}。")
OPENING = Phrase(
    "This will write .env and pulseagent.yaml in {folder}, after the last question. It overwrites nothing.\n"
    "Each answer is tried at once. Enter skips a question, or takes what is in [brackets]; - clears that.\n",
    "回答完最后一个问题后，将在 {folder} 中写入 .env 和 pulseagent.yaml，不会覆盖任何文件。\n"
    "每个回答都会立即试连。直接回车表示跳过，或采用 [方括号] 中的值；输入 - 可清除该值。\n",
)
LANGUAGE = Phrase("Language · 语言", "语言 · Language")
ENDED = Phrase(
    "The input ended before the last question. Nothing was written.", "问题还没问完，输入就结束了。未写入任何文件。"
)
STOPPED = Phrase("Stopped. Nothing was written.", "已停止，未写入任何文件。")
CANNOT_WRITE = Phrase("Nothing was written: {error}", "未写入任何文件：{error}")
TRY_AGAIN = Phrase("Your answers are still here. Try again?", "你的回答仍然保留着。再试一次吗？")
WRITTEN = Phrase(
    "Wrote .env, which only you can read, and pulseagent.yaml.\n", "已写入 .env（仅你可读）和 pulseagent.yaml。\n"
)
SLACK_LATER = Phrase(
    "For Slack, create the app from this link, which has its manifest filled in. docs/slack.md has the rest."
    "\n\n{link}\n",
    "要使用 Slack，请通过下面的链接创建应用，其中已填好应用清单。其余步骤见 docs/slack.md。\n\n{link}\n",
)
OVERRULED = Phrase(
    "Your environment also sets {names}. Those were not tried, and they win over these files.\n",
    "你的环境变量还设置了 {names}。它们未经试连，且优先于这两个文件。\n",
)
NEXT = Phrase("Then, in this folder: pulseagent run", "然后在当前目录运行：pulseagent run")

_LANGUAGES: dict[str, Language] = {"en": "en", "zh": "zh", "english": "en", "中文": "zh"}


def run_init(language: Language) -> int:
    """It blocks on each question, and starts an event loop only for each trial."""
    if files := in_the_way():
        raise Failure(ALREADY_THERE(language, files=", ".join(map(str, files))))
    if not os.access(Path.cwd(), os.W_OK):
        raise Failure(READ_ONLY(language, folder=Path.cwd()))
    dialogue = Dialogue(language)
    try:
        draft, address = _interview(dialogue)
        _save(dialogue, draft)
    except EOFError:
        say("")
        raise Failure(ENDED(dialogue.language)) from None
    except KeyboardInterrupt:
        say("\n" + STOPPED(dialogue.language), stderr=True)
        raise
    _hand_over(dialogue, draft, address)
    return 0


def _interview(dialogue: Dialogue) -> tuple[Draft, Address]:
    dialogue.tell(OPENING, folder=Path.cwd())
    dialogue.language = dialogue.choose(LANGUAGE, _LANGUAGES, dialogue.language, offered=("en", "zh"))
    draft = Draft.of(PULSE_LANGUAGE=dialogue.language)
    for topic in TOPICS:
        draft |= settle(topic, dialogue)
    draft |= settle(FirstAction(draft.settings()).topic, dialogue)
    say("")
    address = ask_address(dialogue)
    return draft | address.variables(), address


def _save(dialogue: Dialogue, draft: Draft) -> None:
    while True:
        try:
            return write_files(draft, dialogue.language)
        except OSError as error:
            failure = CANNOT_WRITE(dialogue.language, error=error)
        say(failure)
        if not dialogue.confirm(TRY_AGAIN, default=True):
            raise Failure(failure)


def _hand_over(dialogue: Dialogue, draft: Draft, address: Address) -> None:
    say("")
    dialogue.tell(WRITTEN)
    tell_receiver(dialogue, address)
    if not draft.get("SLACK_BOT_TOKEN"):
        dialogue.tell(SLACK_LATER, link=new_app_link())
    environment = {name.upper(): value.strip() for name, value in os.environ.items() if name.lower() in KNOWN}
    if others := sorted(name for name, value in environment.items() if value != draft.get(name)):
        dialogue.tell(OVERRULED, names=", ".join(others))
    dialogue.tell(NEXT)
