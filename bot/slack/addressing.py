"""Whether a reply that does not mention the bot is meant for it, as a colleague in the thread would judge."""

import re
from collections.abc import Collection, Sequence
from itertools import takewhile

from bot.commands.thread import command_in
from bot.slack.incoming import Incoming

_CALLED = re.compile(r"(?:(?:hey|hi|ok)\W+)?@?(?:pulse ?(?:agent)?|bot|机器人)\s*[,:，：]", re.IGNORECASE)
_EMOJI = re.compile(r":[\w+'-]+:")
_AGREEMENT = r"ok(?:ay)?|k|yes|yep|yeah|no|nope|sure|please|好[的吧]?|行|可以|嗯+|是的?|对|不用了?"
_THANKS = r"""thanks?(?:[ ]you)?(?:[ ]a[ ]lot|[ ]so[ ]much)?|thx|ty|cheers|got[ ]it|great|nice|cool|perfect|good|lol
    |(?:ha){2,}|wow|phew|ack|noted|makes[ ]sense|all|everyone|team|bot|1
    |谢谢你?|多谢|感谢|收到|明白了?|了解|辛苦了|哈+|赞"""
_OKAY = re.compile(rf"\W*(?:(?:{_AGREEMENT}|{_THANKS})\W*){{0,5}}", re.IGNORECASE | re.VERBOSE)
_YES_OR_NO = re.compile(rf"\W*(?:(?:{_AGREEMENT})\W*){{1,3}}", re.IGNORECASE)
_ASKING = re.compile(
    r"[?？]|\b(?:please|can you|could you)\b|[吗呢]\W*$|请|帮我|为什么|怎么|什么"
    r"|^(?:why|what|when|where|which|who|how|is|are|does|did|show|check|list|tell|explain|find|compare)\b",
    re.IGNORECASE,
)
_ANNOUNCING = re.compile(
    r"(?:i['’]?m|i['’]ll|i am|i will|we['’](?:re|ll)|let me|on it|on my way|brb|fyi|ack"
    r"|looking|checking|taking|investigating|joining|rolling|restarting|reverting|deploying|paging)\b"
    r"|我来|我在|我去|我看|我先|正在",
    re.IGNORECASE,
)


def is_command(message: Incoming) -> bool:
    word, argument = command_in(message.text)
    return bool(word) and not message.files and " " not in argument


def is_for_bot(message: Incoming, earlier: Sequence[Incoming], heard: Collection[str]) -> bool:
    """`heard` holds the ts of the earlier messages that were for the bot."""
    if message.addressees:
        return False
    if is_command(message) or _CALLED.match(message.text):
        return True
    bot_spoke_last = bool(earlier) and earlier[-1].is_mine
    if _is_acknowledgement(message):
        return bot_spoke_last and earlier[-1].text.endswith(("?", "？")) and bool(_YES_OR_NO.fullmatch(message.text))
    asks = bool(message.files or _ASKING.search(message.text))
    people = [each for each in earlier if each.is_human and (each.ts in heard or not _is_acknowledgement(each))]
    since = list(takewhile(lambda each: each.ts not in heard, reversed(people)))
    if any(each.addressees for each in since):
        return False  # people have turned to each other, until one of them mentions the bot again
    if any(each.author != message.author for each in since):
        return asks and bot_spoke_last
    has_the_floor = not since and bool(people) and people[-1].author == message.author
    return asks or has_the_floor or not _ANNOUNCING.match(message.text)


def _is_acknowledgement(message: Incoming) -> bool:
    words = _EMOJI.sub(" ", message.text)
    return not message.files and len(words) < 60 and not re.search("[?？]", words) and bool(_OKAY.fullmatch(words))
