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
_PASSWORD = r"""(?:pass(?:word|wd|phrase)|(?<=[_;"])pwd|(?<![a-z])(?<!proxy_)pass|密码|口令)"""
_KEY = r"""(?:secret(?:_key_base)?|token|credentials?|signature|密钥
    |(?:api|app|access|secret|private|account|encryption|signing|master|license|routing)[_-]?key|key-data)"""
_NAME = f"(?:{_PASSWORD}|{_KEY})"
_IS = r"""(?:\\?["'])?[ \t]*+(?:=>|[:=：])[ \t]*+"""
_COLON = r"""["']?(?:[ \t]*+[:：]|[ \t]++=)[ \t]*+"""
_WORD = r"""[^\s"',;\\\u3000-\u9fff\uff00-\uffef]+"""
_NO_VALUE = r"(?:yes|no|true|false|null|none|expired|invalid|missing)\b|[<{\[(=>|]"
_MEASURE = r"[\d.]{1,5}(?:[mµn]?s|%)?(?![\w.-])"  # time_to_first_token=520ms
_RANDOM = r"(?=[\w+/.~-]{0,40}\d)(?=[\w+/.~-]{10})|(?=\w{28})"  # as no word of an error message is

_RULES = (
    _rule(
        "xox xapp- sk- k_live_ glpat- glsa_ gsk_ ghp_ gho_ ghu_ ghs_ ghr_ github_pat_ akia asia akid ltai aiza eyj"
        " whsec_ hf_ npm_ hvs. ya29. sg.",
        r"""()(?<![\w-])(?-i:
            (?:xox[abeprs]|xapp)-[\w-]{10,}                 # Slack
          | sk-(?![a-z-]+-[a-z\d]{5,10}\b)[\w-]{16,}        # model providers, but no pod of sk-learn-serving
          | (?:[sr]k_live_|whsec_|glpat-|glsa_|gsk_)[\w-]{16,}  # Stripe, GitLab, Grafana, Groq
          | (?:gh[pousr]_|github_pat_)\w{20,}               # GitHub
          | (?:hf|npm)_[A-Za-z0-9]{30,}                     # Hugging Face, npm
          | (?:hvs|ya29|SG)\.[\w-]{20,}[\w.-]*              # Vault, Google, SendGrid
          | (?:AKIA|ASIA)[A-Z0-9]{16}\b                     # AWS
          | (?:AKID|LTAI)[A-Za-z0-9]{12,}                   # Tencent, Alibaba
          | AIza[\w-]{30,}                                  # Google
          | eyJ[\w-]{8,}\.eyJ[\w-]{8,}\.[\w-]*              # JSON web tokens
        )""",
    ),
    # In addresses
    _rule("@", r"""(://[^\s/:@"]{0,200}:)(?!\d{2,5}\?)[^\s/"]{1,500}(?=@)"""),
    _rule("@", r"(://)\w{24,200}(?=@)"),
    _rule("@tcp(", r"(\b\w{1,64}:)[^\s/@]{1,200}(?=@tcp\()"),  # Go's MySQL connection string
    _rule("jdbc:oracle", r"(jdbc:oracle:\w+:\w+/)[^\s@]{1,200}(?=@)"),
    _rule("hook", r"(hooks\.slack\.com/(?:services|commands|actions)/|discord\.com/api/webhooks/|/v2/hook/)[\w/-]+"),
    _rule("telegram", r"(api\.telegram\.org/bot)[\w:-]+"),
    _rule("sig= key= sessionid=", rf"((?:[?&](?:sig|key)|sessionid)=)(?:{_RANDOM})[\w%+/=.-]+"),
    # In headers
    _rule(
        "authorization", rf"""(authorization{_IS}\[?\\?["']?(?:bearer|basic|token|apikey)[ \t]+)(?!\[)[^\s"'\\\]]+"""
    ),
    _rule(
        'authorization "auth api-key', rf"""((?:authorization|"auth|api-key){_IS}\[?\\?["']?)(?:{_RANDOM})[\w+/=.~-]+"""
    ),
    _rule("bearer", r"(\bbearer[ \t]+)(?![a-z_]+\b)[\w.~+/=-]{12,}"),
    _rule("cookie", rf"""(\bcookie{_IS}\\?["']?)[\w.-]{{1,100}}=[^\r\n"']+"""),
    # In commands
    _rule("curl", r"""(\s(?:-u|--user)[ =]["']?[\w.@-]{1,100}:)[^\s"']+"""),
    _rule("mysql mariadb", r"""((?:mysql|mariadb)(?!d\b|_)\w*[ ].{0,200}?(?<=[ ])(?-i:-p))(?!\[redacted)\S+"""),
    _rule("redis-cli sshpass", r"((?:redis-cli\b.{0,200}?[ ]-a|sshpass[ ]-p)[ ]+)\S+"),
    _rule("requirepass masterauth", r"(^[ \t]*(?:requirepass|masterauth)[ ]+)\S+"),
    _rule(
        "identified password", r"(\b(?:identified[ ]by|(?:with|encrypted|(?:user|role)[ ]\S+)[ ]password)[ ]+')[^'\n]+"
    ),
    # After a name
    _rule(_NAMES, rf"""({_NAME}{_IS}b?")(?:[^"\\\n]|\\.)+"""),
    _rule(_NAMES, rf"""({_NAME}{_IS}\\")[^"\\\n]+"""),  # JSON inside JSON
    _rule(_NAMES, rf"""({_NAME}{_IS}b?')[^'\n]+"""),
    _rule("</", rf"(<\w{{0,40}}?{_NAME}>)[^<\n]+(?=</)"),
    _rule(
        _NAMES,
        rf"""({_PASSWORD}=|{_KEY}=(?!{_MEASURE})|--{_NAME}[ ](?!-))
            (?!(?:true|false|null)\b|b?["']|[=<>])[^\s"'&\\]+""",
    ),
    # After a colon there is often prose, and it is the error that we are looking for: "cannot get token: 401".
    _rule("pass pwd 密码 口令", rf"({_PASSWORD}{_COLON})(?!{_NO_VALUE}|[a-z]++[ ]++[a-z]++(?![=:])){_WORD}"),
    _rule(_NAMES, rf"((?:{_KEY}{_COLON}|password[ ]is[ ]|密码[是为][ ]?))(?:{_RANDOM}){_WORD}"),
    _rule(_NAMES, rf"(^[ \t-]*+[\w.-]{{0,80}}?{_KEY}{_COLON})(?!{_NO_VALUE}|{_MEASURE}){_WORD}(?=\s*$)"),  # a setting
)
_CLUES = tuple(dict.fromkeys(clue for rule in _RULES for clue in rule.clues))
_PRIVATE_KEY = re.compile(
    r"-----BEGIN [A-Z ]{0,30}PRIVATE KEY(?: BLOCK)?-----(?:[^-]|-(?!----))*+(?:-----END [^-]*-----)?"
)
# Kubernetes lists a variable's name and its value apart, in YAML on two lines.
_VARIABLE = re.compile(
    rf"""((?-i:name)"?:[ ]?"?\w{{0,80}}?{_NAME}"?,?\s{{0,80}}"?value"?:[ ]?["']?)[^\r\n"']+""",
    re.VERBOSE | re.IGNORECASE,
)
_YAML_BLOCK = re.compile(rf"""({_NAME}["']?:[ ]+[|>][+-]?[ ]*\r?\n([ ]+)).*(?:\n\2.*)*""", re.VERBOSE | re.IGNORECASE)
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
    if "value" in text:
        text = _VARIABLE.sub(rf"\1{MASK}", text)
    if ": |" in text or ": >" in text:
        text = _YAML_BLOCK.sub(rf"\1{MASK}", text)
    # Line by line, because one search of a large text would keep every other thread waiting.
    return "".join(_redact_line(line, clues) for line in text.splitlines(keepends=True))


def _redact_line(line: str, clues: list[str]) -> str:
    if found := set(filter(line.lower().__contains__, clues)):
        for rule in _RULES:
            if not found.isdisjoint(rule.clues):
                line = rule.pattern.sub(rf"\1{MASK}", line)
    return line
