"""Which names say that their value is a secret: in a log's line, a label, a column, a header or a variable.

The fragments are for patterns that are verbose and ignore case.
"""

import re
from functools import lru_cache

CLUES = "pass pwd secret token credential signature key 密码 口令 密钥"  # every such name holds one

# Which copy of the secret it is, as in `password_old`. In a variable's name any word may say so: `DB_PASSWORD_ORDERS`.
_COPY = r"""(?:prod(?:uction)?|stag(?:e|ing)|dev|test|qa|uat|live|old|new|current|previous|primary|secondary|backup
    |replica|admin|root|ro|rw|value|hash|digest|b64|base64|plain(?:text)?|raw|encrypted|confirm(?:ation)?|v?\d\d?)"""
# These tell where a secret is, or something about it, and are not it: `PASSWORD_FILE`, `token_type`.
_WHERE = r"(?:file|path|dir|ur[il]|endpoint|host|name|ref|arn|id|uid|version|prefix|hint|user|username|owner)s?"
_ABOUT = rf"""(?:{_WHERE}|[a-z]{{2,15}}ed|expir[a-z]*|valid[a-z]*|(?:port|type|kind|mode|method|source|provider|store
    |header|field|param|env|var|count|total|usage|limit|min|max|len|length|size|ttl|age|time|timeout|second|minute|hour
    |day|m|at|interval|period|rate|bucket|cache|policy|alg|algo|algorithm|issuer|audience|scope|status|state|error|check
    |auth|authentication|login|manager|service|server|namespace|format|encryption|require|reset|refresh|rotation
    |lifetime|last|through)s?)(?![a-z])"""
_ENDING = rf"(?:[_-]?{_COPY}|(?-i:(?<=[A-Z])_(?=[A-Z0-9]++(?![a-z])))(?!{_ABOUT})[a-z0-9]{{1,20}}+){{0,3}}"
_PASSWORD = r"""(?:pass(?:word|wd|phrase|code)|(?<![a-z])(?<!proxy_)pass(?![_-]?test)|(?-i:(?<=[a-z])Pass)|密码|口令
    |(?<=[_;"])pwd|pwd(?!["']?[=:][ ]?["']?(?:/|[a-z]:\\)))"""  # the shell's PWD is a folder
_KEY = r"""(?:secret(?:_key_base|_id)?|token|credentials?|signature|密钥
    |(?:api|app|auth|access|secret|private|account|encryption|signing|master|license|routing|subscription|session)
    [_.-]?key|key-data)"""

PASSWORD = _PASSWORD + _ENDING  # its value may be any word
KEY = _KEY + _ENDING  # these words are common in prose too
STEM = f"(?=[acekl-mpr-t密口])(?:{_PASSWORD}|{_KEY})"  # the look-ahead only makes a search quicker
NAME = STEM + _ENDING
# With an ending that could be anything, as in `token_github`, it takes a value that looks random.
DOUBTFUL_NAME = rf"(?:pass(?:word|wd)|{_KEY})(?:s|(?:[_.-](?!{_WHERE}(?![a-z]))[a-z0-9]{{1,20}}+){{1,3}})"
HEADER = r"(?:authorization|cookie)"

_FLAGS = re.VERBOSE | re.IGNORECASE
_SUSPECT_WORD = re.compile(
    r"(?:auth(?!or)[a-z]*|cookie|credential|key|(?<![a-z])pat|pass(?:w(?:or)?d)?|pwd|secret|session(?:id)?|signature"
    r"|token)s?(?-i:(?![a-z]|[A-Z](?![a-z])))",
    re.IGNORECASE,
)


@lru_cache(maxsize=1024)
def names_a_secret(name: str) -> bool:
    return bool(re.search(f"(?:{NAME}|{HEADER})$", _joined(name), _FLAGS))


@lru_cache(maxsize=1024)
def doubtfully_names_a_secret(name: str) -> bool:
    return bool(re.search(f"{DOUBTFUL_NAME}$", _joined(name), _FLAGS))


def may_name_a_credential(name: str) -> bool:
    """For a header or variable that the config sends out, where `X-Auth` or `SSH_KEY` is reason enough."""
    return names_a_secret(name) or bool(_SUSPECT_WORD.search(name))


def _joined(name: str) -> str:
    """A column or an annotation may be called `API key`."""
    return "_".join(name[-200:].split())
