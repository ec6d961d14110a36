"""Names that an error and a changed line may share: a setting, a field, a host."""

import re
from functools import lru_cache

MAX_TEXT_LENGTH = 1000

_NAME = r"(?<![\w.-])[A-Za-z_]\w*(?:[.-]\w+)*"
_QUOTED = r"""["'`:]([A-Za-z]\w{3,}|\d+[A-Za-z]\w*)(?=["'`])"""
_SAYS_NOTHING = r"(?i).*(?:error|exception)|nonetype|nilclass|(?:java|javax|kotlin)\..*|__\w+__"


def terms_in(text: str) -> set[str]:
    """Only what cannot be prose: names of several words, words in capitals, and words in quotes."""
    text = text[:MAX_TEXT_LENGTH]
    names = [name for name in re.findall(_NAME, text, re.ASCII) if not re.fullmatch(_SAYS_NOTHING, name)]
    parts = {part for name in names for part in (name, *name.split("."))}
    found = {part for part in parts if len(words_of(part)) > 1} | set(re.findall(_QUOTED, text))
    return {each for each in found if 3 <= len(each) <= 80 and not re.fullmatch(_SAYS_NOTHING, each)}


@lru_cache(maxsize=4096)
def words_of(name: str) -> tuple[str, ...]:
    """The same for `DB_POOL_SIZE`, `db.pool-size` and `dbPoolSize`."""
    return tuple(word.lower() for word in re.findall(r"[A-Z]+(?![a-z])\d*|[A-Z]?[a-z]+\d*|\d+", name))


def is_same_setting(key: str, term: str) -> bool:
    """A prefix may be missing from either: a diff shows only part of a nested key, and a variable may have one more."""
    shorter, longer = sorted((words_of(key), words_of(term)), key=len)
    return shorter == longer or (len(shorter) > 1 and longer[-len(shorter) :] == shorter)
