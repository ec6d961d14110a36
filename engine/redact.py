"""Takes keys, tokens and passwords out of text before it reaches a model, a chat, the store or a log."""

import re
from dataclasses import dataclass

MASK = "[redacted]"
MIN_KNOWN_SECRET_LENGTH = 8  # hiding a password such as "root" everywhere would ruin ordinary text

_known_secrets: tuple[str, ...] = ()


@dataclass(frozen=True)
class _Rule:
    clues: tuple[str, ...]  # in lower case. A line with none is not searched, which is most of the speed
    pattern: re.Pattern[str]  # keeps its first group, and hides the rest


def _rule(clues: str, pattern: str) -> _Rule:
    return _Rule(tuple(clues.split()), re.compile(pattern, re.VERBOSE | re.IGNORECASE | re.ASCII))


_NAMES = "pass pwd secret token credential signature key 密码 口令 密钥"
_NAME = r"""(?:pass(?:word|wd|phrase)|(?<=[_;])pwd|_pass|secret|token|credentials?|signature
    |(?:api|access|secret|private|account)[_-]?key|密码|口令|密钥)"""
_IS = r"""(?:\\?["'])?[ \t]*+(?:=>|[:=：])[ \t]*+"""

_RULES = (
    _rule(
        "xox xapp- sk- k_live_ glpat- glsa_ gsk_ ghp_ gho_ ghu_ ghs_ ghr_ github_pat_ akia asia akid ltai aiza eyj",
        r"""()(?<![\w-])(?-i:
            (?:xox[abeprs]|xapp)-[\w-]{10,}                 # Slack
          | (?:sk-|[sr]k_live_|glpat-|glsa_|gsk_)[\w-]{16,} # model providers, Stripe, GitLab, Grafana
          | (?:gh[pousr]_|github_pat_)\w{20,}               # GitHub
          | (?:AKIA|ASIA)[A-Z0-9]{16}\b                     # AWS
          | (?:AKID|LTAI)[A-Za-z0-9]{12,}                   # Tencent, Alibaba
          | AIza[\w-]{30,}                                  # Google
          | eyJ[\w-]{8,}\.eyJ[\w-]{8,}\.[\w-]*              # JSON web tokens
        )""",
    ),
    _rule("@", r"""(://[^\s/:@"]{0,200}:)[^\s/"]{1,500}(?=@)"""),
    _rule("@tcp(", r"(\b\w{1,64}:)[^\s/@]{1,200}(?=@tcp\()"),  # Go's MySQL connection string
    _rule("hooks.slack", r"(hooks\.slack\.com/(?:services|commands|actions)/)[\w/-]+"),
    _rule("authorization", rf"""(authorization{_IS}\\?["']?(?:bearer|basic|token)[ \t]+)[^\s"'\\]+"""),
    _rule("bearer", r"(\bbearer[ \t]+)(?=[a-z]{0,40}[\d_.-])[\w.~+/=-]{12,}"),
    _rule("cookie", rf"""(\bcookie{_IS}\\?["']?)[\w.-]{{1,100}}=[^\r\n"']+"""),
    _rule("curl", r"""(\s(?:-u|--user)[ =]["']?[\w.@-]{1,100}:)[^\s"']+"""),
    _rule("mysql mariadb", r"""((?:mysql|mariadb)\w*[ ].{0,200}?(?<=[ ])(?-i:-p))(?!\[redacted)\S+"""),
    _rule("identified password", r"(\b(?:identified[ ]by|(?:with|encrypted)[ ]password)[ ]+')[^'\n]+"),
    _rule(_NAMES, rf"""({_NAME}{_IS}")(?:[^"\\\n]|\\.)+"""),
    _rule(_NAMES, rf"""({_NAME}{_IS}\\")[^"\\\n]+"""),  # JSON inside JSON
    _rule(_NAMES, rf"""({_NAME}{_IS}')[^'\n]+"""),
    _rule(_NAMES, rf"""({_NAME}=|--{_NAME}[ ](?!-))(?![=<>])[^\s"'&\\]+"""),
    # After a colon, a plain word before more words is prose: "invalid token: signature has expired".
    _rule(
        _NAMES,
        rf"""({_NAME}["']?(?:[ \t]*+[:：]|[ \t]++=)[ \t]*+)
            (?!(?:yes|no|true|false|null|none|expired|invalid|missing)\b|[a-z]++[ ]++[a-z]++(?![=:])|[<{{\[(=>])
            [^\s"',;\\\u3000-\u9fff\uff00-\uffef]+""",
    ),
)
_CLUES = tuple(dict.fromkeys(clue for rule in _RULES for clue in rule.clues))
_PRIVATE_KEY = re.compile(
    r"-----BEGIN [A-Z ]{0,30}PRIVATE KEY(?: BLOCK)?-----(?:[^-]|-(?!----))*+(?:-----END [^-]*-----)?"
)
_NAME_OF_A_SECRET = re.compile(rf"(?:{_NAME}|authorization|secret_id)$", re.VERBOSE | re.IGNORECASE)


def hide(secret: str) -> None:
    """Redact this very value from now on, whatever it looks like. Settings call it for each of their secrets."""
    global _known_secrets
    if len(secret) >= MIN_KNOWN_SECRET_LENGTH:
        _known_secrets = tuple(sorted({*_known_secrets, secret}, key=len, reverse=True))


def names_a_secret(name: str) -> bool:
    """Whether a variable, header or key of this name holds one."""
    return bool(_NAME_OF_A_SECRET.search(name))


def redact(text: str) -> str:
    for secret in _known_secrets:
        text = text.replace(secret, MASK)
    if "-----BEGIN " in text:
        text = _PRIVATE_KEY.sub(MASK, text)
    if not (clues := list(filter(text.lower().__contains__, _CLUES))):
        return text
    # Line by line, because one search of a large text would keep every other thread waiting.
    return "".join(_redact_line(line, clues) for line in text.splitlines(keepends=True))


def _redact_line(line: str, clues: list[str]) -> str:
    if found := set(filter(line.lower().__contains__, clues)):
        for rule in _RULES:
            if not found.isdisjoint(rule.clues):
                line = rule.pattern.sub(rf"\1{MASK}", line)
    return line
