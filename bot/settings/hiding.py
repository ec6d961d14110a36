"""Which settings are secrets, to be hidden wherever they turn up later: in an error, a log or a tool's result."""

import re
from urllib.parse import unquote

from engine.redact import hide
from engine.secret_names import may_name_a_credential, names_a_secret

_URL_PASSWORD = re.compile(r"://[^\s/:@]*:(\S+)@")
_QUERY_OR_FLAG = re.compile(r"(?:^--?|[?&])([\w-]+)=([^\s&]+)")
_NAMES_A_PLACE = re.compile(r"[_-](?:file|path|dir|url|mode|type|method)$", re.IGNORECASE)
_RANDOM_LOOKING = re.compile(r"(?:[A-Za-z]+ )?[\w+=-]*(?=[A-Za-z]*[0-9])(?=[0-9]*[A-Za-z])[A-Za-z0-9]{20}[\w+/=-]*")


def hide_secrets_in(name: str, value: str, *, sent_out: bool = False) -> None:
    """A header or variable that is `sent_out` to a server is suspect sooner.

    Not always, though: hiding the tenant `production` would blank that word in every log.
    """
    if name in ("PWD", "OLDPWD"):  # the shell's folders
        return
    suspect = sent_out and (
        (may_name_a_credential(name) and not _NAMES_A_PLACE.search(name)) or _RANDOM_LOOKING.fullmatch(value[:500])
    )
    if suspect or names_a_secret(name):
        hide(value)
        hide(value.partition(" ")[2])  # without its `Bearer`
    for password in _URL_PASSWORD.findall(value[:4000]):
        hide(password)
        hide(unquote(password))
    for key, part in _QUERY_OR_FLAG.findall(value):
        if names_a_secret(key):
            hide(part)
