"""What a message from a person or another tool says: its title, what it may be about, and whether it is good news."""

import re
from dataclasses import dataclass
from functools import cached_property

from engine.text import one_line, shorten

TITLE_LENGTH = 200
MAX_LENGTH = 4000
MAX_PIECES = 8  # of one name such as `prod-orders-db-cpu-high`

_ADDRESS = re.compile(r" ?\(https?://\S+\)|https?://\S+")
_EMOJI = re.compile(r"(?<![^\s*]):[a-z][\w+-]*:")
_BOLD = re.compile(r"(?<!\w)\*([^*\n]+)\*")
_SERVICE = re.compile(r"\b(?:service|project|app|服务)(?:[ _]?name)?\s*[:=：]\s*([\w.-]+)", re.IGNORECASE)
_COMPOUND = re.compile(r"[A-Za-z0-9]+(?:[-_.][A-Za-z0-9]+)+")

_BEFORE_STATE = r"(?:\W|P\d\b|:[\w+-]+:)*+"
_OVER = "resolved|recovered|recovery|ok|closed|acknowledged|已?恢复|已解决"
_BAD_NEWS = re.compile(rf"{_BEFORE_STATE}(?:(?:re-)?triggered|firing|alarm|alerting|critical|warn)\s*[:\]#]", re.I)
_GOOD_NEWS = re.compile(
    rf"\W*(?:✅|🟢)|[\s*]*:(?:white_check_mark|heavy_check_mark|large_green_circle):"
    rf"|{_BEFORE_STATE}(?:{_OVER})(?:\s*(?:[:：|#\]】-]|$)| (?:by|on|in) )"
    rf"|(?:issue|incident|alert)\b.{{0,80}}\b(?:marked as|was|has been) (?:resolved|acknowledged)\b",
    re.IGNORECASE,
)
_STATE_IS_OVER = re.compile(rf"(?:^|\| )(?:(?:alarm|current|new) )?(?:state|status)[\s:]+(?:{_OVER})\b", re.I | re.M)


@dataclass(frozen=True)
class Notice:
    text: str  # redacted
    author: str
    at: float

    @cached_property
    def _lines(self) -> list[str]:
        bare = _BOLD.sub(r"\1", _ADDRESS.sub("", self.text[:MAX_LENGTH]))
        return [line for line in map(one_line, bare.splitlines()) if re.search(r"\w", line)]

    @property
    def title(self) -> str:
        lines = (one_line(_EMOJI.sub("", line)) for line in self._lines)
        return shorten(next((line for line in lines if re.search(r"\w", line)), ""), TITLE_LENGTH)

    @property
    def is_all_clear(self) -> bool:
        """Only a heading or a state counts, since an error may well say "could not be resolved"."""
        headings = self._lines[:2]
        if any(map(_BAD_NEWS.match, headings)):
            return False
        return any(map(_GOOD_NEWS.match, headings)) or bool(_STATE_IS_OVER.search("\n".join(self._lines)))

    @property
    def names(self) -> str:
        """Its words, the likeliest to name a component first: a `service` tag, the title, its names' parts."""
        whole = "\n".join(self._lines)
        parts = [part for name in _COMPOUND.findall(self.title) for part in _parts_of(name)]
        return " ".join([*_SERVICE.findall(whole), self.title, *parts, whole])


def _parts_of(name: str) -> list[str]:
    """Longest first, so that `orders-db-cpu` is about `orders-db` and not `orders`."""
    pieces = re.split("[-_.]", name)[:MAX_PIECES]
    return ["-".join(pieces[at : at + size]) for size in (3, 2, 1) for at in range(len(pieces) - size + 1)]
