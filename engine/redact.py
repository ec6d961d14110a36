"""Takes keys, tokens and passwords out of text before it reaches a model, a chat, the store or a log."""

import re

MASK = "[redacted]"
MIN_KNOWN_SECRET_LENGTH = 8  # hiding a password such as "root" everywhere would ruin ordinary text

_known_secrets: tuple[str, ...] = ()

_PRIVATE_KEY = re.compile(
    r"-----BEGIN [A-Z ]{0,30}PRIVATE KEY(?: BLOCK)?-----(?:[^-]|-(?!----))*(?:-----END [^-]*-----)?"
)
_TOKEN = re.compile(
    r"""(?<![\w-])(?:
        (?:xox[abeprs]|xapp)-[\w-]{10,}                 # Slack
      | (?:sk-|[sr]k_live_|glpat-|glsa_|gsk_)[\w-]{16,} # model providers, Stripe, GitLab, Grafana
      | (?:gh[pousr]_|github_pat_)\w{20,}               # GitHub
      | (?:AKIA|ASIA)[A-Z0-9]{16}\b                     # AWS
      | (?:AKID|LTAI)[A-Za-z0-9]{12,}                   # Tencent, Alibaba
      | AIza[\w-]{30,}                                  # Google
      | eyJ[\w-]{8,}\.eyJ[\w-]{8,}\.[\w-]*              # JSON web tokens
    )""",
    re.VERBOSE | re.ASCII,
)
_SECRET_NAME = r"""(?:pass(?:word|wd|phrase)|(?<=[_;])pwd|_pass|secret|token|credentials?|signature
    |(?:api|access|secret|private|account)[_-]?key|密码|口令|密钥)"""
# Each pattern keeps its first group and hides the rest.
_LABELLED = [
    re.compile(pattern, re.VERBOSE | re.IGNORECASE)
    for pattern in (
        r"(://[^\s/:@]{0,200}:)[^\s/]{1,500}(?=@)",
        r"(\b\w{1,64}:)[^\s/@]{1,200}(?=@tcp\()",  # Go's MySQL connection string
        r"(hooks\.slack\.com/(?:services|commands|actions)/)[\w/-]+",
        r"""(authorization\\?["']?[ \t]*[:=][ \t]*\\?["']?(?:bearer|basic|token)[ \t]+)[^\s"'\\]+""",
        r"(\bbearer[ \t]+)(?=[a-z]{0,40}[\d_.-])[\w.~+/=-]{12,}",
        r"""(\bcookie\\?["']?:[ \t]*\\?["']?)[\w.-]{1,100}=[^\n"']+""",
        r"(\b(?:identified[ ]by|(?:with|encrypted)[ ]password)[ ]+')[^'\n]*",
        rf"""({_SECRET_NAME}(?:\\?["'])?[ \t]*(?:=>|[:=：])[ \t]*")(?:[^"\\\n]|\\.)+""",
        rf"""({_SECRET_NAME}(?:\\?["'])?[ \t]*(?:=>|[:=：])[ \t]*\\")[^"\\\n]+""",  # JSON inside JSON
        rf"""({_SECRET_NAME}(?:\\?["'])?[ \t]*(?:=>|[:=：])[ \t]*')[^'\n]+""",
        rf"""({_SECRET_NAME}=|--{_SECRET_NAME}[ ](?!-))(?![=<>])[^\s"'&\\]+""",
        # After a colon, a lone word before more words is prose: "invalid token: signature has expired".
        rf"""({_SECRET_NAME}["']?(?:[ \t]*[:：]|[ \t]+=)[ \t]*+)
            (?!(?:yes|no|true|false|null|none|expired|invalid|missing)\b|[a-z]+[ ]+[a-z]+\b(?![=:])|[<{{\[(=>])
            [^\s"',;\\\u3000-\u9fff\uff00-\uffef]+""",
    )
]
_NAME_OF_A_SECRET = re.compile(rf"(?:{_SECRET_NAME}|authorization|secret_id)$", re.VERBOSE | re.IGNORECASE)
# Every pattern above needs one of these in its line, and most lines have none.
_CLUE = re.compile(
    "pass|pwd|secret|token|credential|signature|key|密|口令|@|hooks|authorization|bearer|cookie|identified"
    "|xox|xapp|sk-|k_live|glpat|glsa|gsk_|gh[pousr]_|github_pat|akia|asia|akid|ltai|aiza|eyj"
)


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
    # Line by line, because one search of a large text would keep every other thread waiting.
    return "".join(_redact_line(line) if _CLUE.search(line.lower()) else line for line in text.splitlines(True))


def _redact_line(line: str) -> str:
    line = _TOKEN.sub(MASK, line)
    for pattern in _LABELLED:
        line = pattern.sub(rf"\1{MASK}", line)
    return line
