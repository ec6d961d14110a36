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


def hide(secret: str) -> None:
    """Redact this very value from now on, whatever it looks like. Settings call it for each of their secrets."""
    global _known_secrets
    if len(secret) >= MIN_KNOWN_SECRET_LENGTH:
        _known_secrets = tuple(sorted({*_known_secrets, secret}, key=len, reverse=True))


def redact(text: str) -> str:
    for secret in _known_secrets:
        text = text.replace(secret, MASK)
    text = _TOKEN.sub(MASK, _PRIVATE_KEY.sub(MASK, text))
    for pattern in _LABELLED:
        text = pattern.sub(rf"\1{MASK}", text)
    return text
