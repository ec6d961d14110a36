"""Takes keys, tokens and passwords out of text before it reaches a model, a chat, the store or a log."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache

from engine.secret_names import (
    CLUES,
    DOUBTFUL_NAME,
    HEADER,
    KEY,
    NAME,
    PASSWORD,
    STEM,
    doubtfully_names_a_secret,
    names_a_secret,
)

MASK = "[redacted]"
MIN_KNOWN_SECRET_LENGTH = 8  # hiding a password such as "root" everywhere would ruin ordinary text

_known_secrets: tuple[str, ...] = ()


@dataclass(frozen=True)
class _Rule:
    clues: tuple[str, ...]  # in lower case. A line with none is not searched, which is most of the speed
    pattern: str  # keeps its first group, and hides the rest


def _rule(clues: str, pattern: str) -> _Rule:
    return _Rule(tuple(clues.split()), pattern)


@cache
def _compiled(pattern: str) -> re.Pattern[str]:
    """On first use: to compile them all would slow the start of every command."""
    return re.compile(pattern, re.VERBOSE | re.IGNORECASE | re.ASCII)


_QUOTE = r"""(?:\\{0,7}["']|\\x22|\\u0022|&quot;)"""  # also as JSON inside JSON, nginx and HTML write it
_IS = rf"""{_QUOTE}?[ \t]*+(?:=>|[:=：]|\\u003d)[ \t]*+"""
_LIST = r"(?:\[\]string\{|\[[ ]?)?"  # a header's values
_SCHEME = r"(?:(?:bearer|basic|token|apikey|negotiate|ntlm)[ \t]+)"
_USER = r""":\\*+/\\*+/[^\s/:"\[\\]{0,200}+:"""
_AT_HOST = r"(?=(?:@|\\u0040)(?!sha256:))"
_PORT = r"(?:\d{1,5}|<\*>)\\*+[/?#]"  # `<*>` is a number in a log's template
# An & or a quote ends a value only where it could: `password=a&b` is one value, and `password=a&user=b` is two.
_BARE = r"""(?:[^\s"'&\\]|&(?![\w.\[\]%-]++=|amp;|quot;|&?(?:\s|$))|["'](?=\w)|\\(?![nrt"'\\]|u00|x22))++"""
_ESCAPED = r"%(?:25)?"  # in a URL, or in a URL inside another
_COLON = r"""["']?(?:[ \t]*+[:：]|[ \t]++=)[ \t]*+"""
_WORD = r"""(?:[^\s"',;\\\u3000-\u9fff\uff00-\uffef]|(?<=[!-~])[,;'](?=\w++(?![=:])))+"""
_NO_VALUE = r"(?:yes|no|true|false|null|none|expired|invalid|missing)\b|[<{\[(=>|]"
_MEASURE = r"[\d.]{1,5}(?:[mµn]?s|%)?(?![\w.-])"  # time_to_first_token=520ms
_RANDOM = r"(?=[\w+/.~-]{0,40}\d)(?=[\w+/.~-]{10})|(?=\w{28})"  # as no word of an error message is
_GENERATED = r"(?-i:(?=\w{0,40}?[A-Za-z]\d++[A-Za-z]))(?=[\w+/=!@#$%^*.~-]{10})"  # and not a name, a date or a number

_RULES = (
    _rule(
        "xox xapp- sk- k_live_ glpat- glsa_ gsk_ ghp_ gho_ ghu_ ghs_ ghr_ github_pat_ akia asia akid ltai aiza eyj"
        " whsec_ hf_ npm_ hvs. ya29. sg. k_test_ glrt- gldt- glptt- glc_ hvb. pypi- dop_v1_ shpat_ dckr_pat_ gocspx-"
        " atatt3 dapi nrak- age-secret-key-",
        r"""()(?<![\w-])(?-i:
            (?:xox[abeprs]|xapp)-[\w-]{10,}                 # Slack
          | sk-(?![a-z-]+-[a-z\d]{5,10}\b)[\w-]{16,}        # model providers, but no pod of sk-learn-serving
          | (?:[sr]k_(?:live|test)_|whsec_|gl(?:pat|rt|dt|ptt)-|gsk_)[\w-]{16,}  # Stripe, GitLab, Groq
          | glsa_[\w-]{16,} | glc_[\w+/=]{30,}              # Grafana
          | (?:pypi-AgE|dckr_pat_|GOCSPX-|ATATT3|NRAK-|AGE-SECRET-KEY-)[\w=-]{20,}  # and Docker, Atlassian, New Relic
          | (?:dop_v1_|shpat_|dapi)[0-9a-f]{32,}            # DigitalOcean, Shopify, Databricks
          | (?:gh[pousr]_|github_pat_)\w{20,}               # GitHub
          | (?:hf|npm)_[A-Za-z0-9]{30,}                     # Hugging Face, npm
          | (?:hv[sb]|ya29|SG)\.[\w-]{20,}[\w.-]*           # Vault, Google, SendGrid
          | (?:AKIA|ASIA)[A-Z0-9]{16}\b                     # AWS
          | (?:AKID|LTAI)[A-Za-z0-9]{12,}                   # Tencent, Alibaba
          | AIza[\w-]{30,}                                  # Google
          | eyJ[\w-]{8,}\.eyJ[\w-]{8,}\.[\w-]*              # JSON web tokens
        )""",
    ),
    # In addresses
    _rule("@ u0040", rf"""({_USER})(?!\d{{2,5}}\?)(?:[^\s/"\\]|\\[^/]){{1,500}}{_AT_HOST}"""),
    # A password with a slash in it looks like a port and a path, so digits are taken for one only before a database.
    _rule(
        "@ u0040", rf"""({_USER})(?!{_PORT}|\[redacted)[^\s"@/]{{0,200}}+/[^\s"]{{0,200}}?{_AT_HOST}(?!@[^\s/"]*@)"""
    ),
    _rule(
        "@", rf"""((?:sql|postgres|mariadb|rediss?|amqps?|mongodb)(?:\+\w+)?{_USER})\d++\\?/[^\s"@?,;]{{0,200}}(?=@)"""
    ),
    _rule(
        "%40 %2540",
        rf"({_ESCAPED}2F{_ESCAPED}2F[\w.-]{{0,100}}{_ESCAPED}3A)(?!\d++%)[\w.%~!*-]{{1,500}}?(?={_ESCAPED}40)",
    ),
    _rule("@", r"(://)\w{24,200}(?=@)"),
    _rule("@tcp(", r"(\b\w{1,64}:)(?!//)\S{1,200}(?=@tcp\()"),  # Go's MySQL connection string
    _rule("jdbc:oracle", r"(jdbc:oracle:\w+:\w+/)[^\s@]{1,200}(?=@)"),
    _rule("hook", r"(hooks\.slack\.com/(?:services|commands|actions)/|discord\.com/api/webhooks/|/v2/hook/)[\w/-]+"),
    _rule("telegram", r"(api\.telegram\.org/bot)[\w:-]+"),
    _rule("sig= key= sessionid=", rf"((?:[?&](?:sig|key)|sessionid)=)(?:{_RANDOM})[\w%+/=.-]+"),
    # In headers
    _rule(
        "authorization",
        rf"""(authorization{_IS}{_LIST}b?{_QUOTE}?{_SCHEME})(?![\[$])[^\s"'\\\]]+""",
    ),
    _rule(
        'authorization "auth',
        rf"""((?:authorization|"auth){_IS}{_LIST}{_QUOTE}?)(?:{_RANDOM})[\w+/=.~-]+""",
    ),
    _rule("bearer", r"(\bbearer[ \t]+)(?![a-z_]+\b)[\w.~+/=-]{12,}"),
    _rule("cookie", rf"""(\bcookie{_IS}{_LIST}{_QUOTE}?)[\w.-]{{1,100}}=[^\r\n"']+"""),
    _rule(
        f"{CLUES} authorization cookie",  # a pair, as in ('x-api-key', '…')
        rf"""([(\[][ ]?[bu]?\\?["'][\w.-]{{0,60}}?(?:{NAME}|{HEADER})\\?["'],[ ]?[bu]?\\?["']{_SCHEME}?+)
            [^"'\\\n]++(?=\\?["'][ ]?[)\]])""",
    ),
    _rule("%20 %2520 bearer+ basic+", rf"((?:bearer|basic)(?:{_ESCAPED}20|\+))(?:{_RANDOM})(?:[\w.~-]|%2[BF]|%3D)+"),
    # In commands
    _rule("curl", r"""(\s(?:-u|--user)[ =]["']?[\w.@-]{1,100}:)[^\s"']+"""),
    _rule("mysql mariadb", r"""((?:mysql|mariadb)(?!d\b|_)\w*[ ].{0,200}?(?<=[ ])(?-i:-p))(?!\[redacted)\S+"""),
    _rule("redis-cli sshpass", r"((?:redis-cli\b.{0,200}?[ ]-a|sshpass[ ]-p)[ ]+)\S+"),
    _rule("requirepass masterauth", r"(^[ \t]*(?:requirepass|masterauth)[ ]+)\S+"),
    _rule(
        "identified password", r"(\b(?:identified[ ]by|(?:with|encrypted|(?:user|role)[ ]\S+)[ ]password)[ ]+')[^'\n]+"
    ),
    # Around a name
    _rule("</", rf"(<\w{{0,40}}?{NAME}>)[^<\n]+(?=</)"),
    _rule(CLUES, rf"(\A[ \t-]*+[\w.-]{{0,80}}?{KEY}{_COLON})(?!{_NO_VALUE}|{_MEASURE}){_WORD}(?=\s*$)"),  # a setting
)
# These are tried only where a name begins, and the first that fits is used.
_AFTER_A_NAME = (
    rf"""({NAME}{_IS}\[[ ]?"|{DOUBTFUL_NAME}{_IS}\[[ ]?"{_GENERATED})[^"\n]++(?:",[ ]?"[^"\n]++)*+""",
    rf"""({NAME}{_IS}{_LIST}b?")(?:[^"\\\n]|\\.)+""",
    rf"""({NAME}{_IS}{_LIST}(\\{{1,7}}"|\\x22|\\u0022|&quot;))(?:(?!\2)(?:\\++"|[^"\n]))+""",
    rf"""({NAME}{_IS}{_LIST}b?')[^'\n]+""",
    rf"({NAME}{_IS}\[)(?:{_RANDOM})[\w+/=.~-]+",
    rf"({PASSWORD}=)\{{[^}}\n]{{1,200}}\}}(?=;)",  # ODBC's quotes
    rf"""({PASSWORD}(?:=|\\u003d)|{KEY}(?:=|\\u003d)(?!{_MEASURE})|(?<=--){NAME}[ ](?!-))
            (?!(?:true|false|null)\b|{_LIST}b?{_QUOTE}|[=<>]|\[+redacted\]){_BARE}""",
    rf"""({NAME}(?:{_ESCAPED}3D(?:{_ESCAPED}22)?+|{_ESCAPED}22{_ESCAPED}3A(?:\+|%20)?{_ESCAPED}22))
            (?!(?:true|false|null)\b)(?:(?!{_ESCAPED}2[26])[\w.%~!*+/-])+""",
    rf"""({DOUBTFUL_NAME}{_IS}{_QUOTE}?){_GENERATED}[^\s"'&\\,;]+""",
    # After a colon there is often prose, and it is the error that we are looking for: "cannot get token: 401".
    rf"({PASSWORD}{_COLON})(?!{_NO_VALUE}|[a-z]++[ ]++[a-z]++(?![=:])){_WORD}",
    rf"({KEY}{_COLON}|password[ ]is[ ]|密码[是为][ ]?)(?:{_RANDOM}){_WORD}",
)
_NAME_CLUES = frozenset(CLUES.split())
_CLUES = tuple(dict.fromkeys(clue for rule in _RULES for clue in rule.clues))
_PRIVATE_KEY = re.compile(
    r"-----BEGIN [A-Z ]{0,30}PRIVATE KEY(?: BLOCK)?-----(?:[^-]|-(?!----))*+(?:-----END [^-]*-----)?"
)
# Kubernetes lists a variable's name and its value apart, in YAML on two lines. So do .NET's settings, in XML.
_VARIABLE = rf"""((?-i:[nN]ame|[kK]ey)"?[:=][ ]?"?[\w.-]{{0,80}}?{NAME}"?,?\s{{0,80}}"?value"?[:=][ ]?["']?)
        (?![ ]?{{)[^\r\n"']+"""
_YAML_BLOCK = rf"""({NAME}["']?:[ ]+[|>][+-]?[ ]*\r?\n([ ]+)).*(?:\n\2.*)*"""
_LOOKS_GENERATED = re.compile(_GENERATED)
_NO_SECRET = ("", "true", "false", "null", "none", "yes", "no")


def hide(secret: str) -> None:
    """Redact this very value from now on, whatever it looks like. Settings call it for each of their secrets."""
    global _known_secrets
    if len(secret) >= MIN_KNOWN_SECRET_LENGTH and secret not in _known_secrets:
        _known_secrets = tuple(sorted({*_known_secrets, secret}, key=len, reverse=True))


def known_secrets() -> tuple[str, ...]:
    """For another process to `hide` too."""
    return _known_secrets


def is_secret(name: str, value: str) -> bool:
    """For a value that is kept apart from its name, as a label's or a column's is, so that `redact` cannot tell."""
    named = names_a_secret(name) or (doubtfully_names_a_secret(name) and _LOOKS_GENERATED.match(value))
    return bool(named) and value.strip().lower() not in _NO_SECRET


def without_secrets(labels: Mapping[str, str], annotations: Mapping[str, str]) -> tuple[dict[str, str], dict[str, str]]:
    """An alert's labels and annotations. Rules often quote a label in an annotation, so it is hidden there too."""
    secrets = {value for part in (labels, annotations) for name, value in part.items() if is_secret(name, value)}
    quotable = sorted((value for value in secrets if len(value) >= MIN_KNOWN_SECRET_LENGTH), key=len, reverse=True)

    def unquoted(text: str) -> str:
        for secret in quotable:
            text = text.replace(secret, MASK)
        return text

    return (
        {name: MASK if is_secret(name, value) else value for name, value in labels.items()},
        {name: MASK if is_secret(name, value) else unquoted(value) for name, value in annotations.items()},
    )


def redact(text: str) -> str:
    for secret in _known_secrets:
        text = text.replace(secret, MASK)
    if "-----BEGIN " in text:
        text = _PRIVATE_KEY.sub(MASK, text)
    if not (clues := list(filter(text.lower().__contains__, _CLUES))):
        return text
    if "value" in text or "Value" in text:
        text = _compiled(_VARIABLE).sub(rf"\1{MASK}", text)
    if ": |" in text or ": >" in text:
        text = _compiled(_YAML_BLOCK).sub(rf"\1{MASK}", text)
    # Line by line, because one search of a large text would keep every other thread waiting.
    return "".join(_redact_line(line, clues) for line in text.splitlines(keepends=True))


def _redact_line(line: str, clues: list[str]) -> str:
    if found := set(filter(line.lower().__contains__, clues)):
        for rule in _RULES:
            if not found.isdisjoint(rule.clues):
                line = _compiled(rule.pattern).sub(rf"\1{MASK}", line)
    return line if found.isdisjoint(_NAME_CLUES) else _without_named_values(line)


def _without_named_values(line: str) -> str:
    kept, end = [], 0
    for name in _compiled(STEM).finditer(line):
        matches = (_compiled(pattern).match(line, name.start()) for pattern in _AFTER_A_NAME)
        if name.start() >= end and (found := next(filter(None, matches), None)):
            kept += [line[end : found.end(1)], MASK]
            end = found.end()
    return "".join(kept) + line[end:]
