"""Keeps a repository's secrets from the model: whole files by their names, and the rest line by line."""

import re
from difflib import SequenceMatcher

from engine.redact import MASK, redact
from tools.commits.patches import Hunk

_DATA = r"(?:\.(?:ya?ml|json|toml|ini|cfg|conf|properties|txt|xml|enc|env))*"
_SECRET_FILE = re.compile(
    rf"""(?:^|/)(?:
        \.env(?:rc|[._-][^/]*)? | [^/]*\.env | id_(?:rsa|dsa|ecdsa|ed25519)[^/]* | [^/]*kubeconfig[^/]*
      | \.(?:netrc|npmrc|pypirc|pgpass|htpasswd|git-credentials|dockercfg|my\.cnf) | \.(?:ssh|aws|gnupg|kube|docker)/.*
      | [^/]*\.(?:pem|key|p8|p12|pfx|jks|keystore|keytab|ppk|gpg|age|kdbx|ovpn|tfvars(?:\.json)?|tfstate(?:\.backup)?)
      | (?:[^/]*[._-])?(?:secrets?|credentials?|passwords?|service[_-]?account|vault)(?:[_-][\w-]+|\.\w+(?=\.))?{_DATA}
      | \.?secrets?/(?:.*/)?[\w-]+{_DATA}
    )$""",
    re.VERBOSE | re.IGNORECASE,
)
_SECRET_OBJECT = re.compile(r"""^[ +-]?\s*"?kind"?: *["']?Secret\b|^[ +-]?stringData:""", re.MULTILINE)
_NAMELESS = re.compile(r"\A([ \t]*value: ).+")  # its name was on the line above the first
_ENCODED = re.compile(r"(?=[^a-z]{0,60}[a-z])(?=[^A-Z]{0,60}[A-Z])(?=\D{0,60}\d)(?<![\w+/])[A-Za-z\d+/]{60,}={0,2}")


def is_withheld(*paths: str, content: str = "") -> bool:
    return any(_SECRET_FILE.search(path) for path in paths) or bool(_SECRET_OBJECT.search(content))


def redacted_lines(lines: list[str]) -> list[str]:
    """As many as were given, so that their numbers hold. A key's middle is known by its looks alone."""
    safe = _NAMELESS.sub(rf"\1{MASK}", _ENCODED.sub(MASK, redact("\n".join(lines)))).split("\n")
    if len(safe) == len(lines) or not lines:
        return safe[: len(lines)]
    kept = [MASK] * len(lines)
    for here, _, size in SequenceMatcher(None, lines, safe, autojunk=False).get_matching_blocks():
        kept[here : here + size] = lines[here : here + size]
    return kept


def redacted_hunk(hunk: Hunk) -> Hunk:
    """Each side by itself, since marks and the other side's lines would part a value from its name."""
    old, new = (iter(redacted_lines(hunk.side(mark))) for mark in "-+")
    lines = []
    for mark, text in hunk.lines:
        readings = [next(side) for side, own in ((old, "-"), (new, "+")) if mark in (" ", own)]
        lines.append((mark, next((each for each in readings if each != text), text)))
    return Hunk(hunk.header, "", hunk.start, lines)
