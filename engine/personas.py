"""The system prompt: rules that always hold, then a manner that a team can choose."""

from collections.abc import Mapping
from pathlib import Path

PROMPTS = Path(__file__).parent / "prompts"
DEFAULT_PERSONA = "helpful_assistant"


class Personas:
    def __init__(self, own: Mapping[str, str] | None = None) -> None:
        self._rules = (PROMPTS / "rules.md").read_text("utf-8")
        built_in = {path.stem: path.read_text("utf-8") for path in sorted((PROMPTS / "personas").glob("*.md"))}
        self._manners = built_in | dict(own or {})

    @property
    def names(self) -> list[str]:
        return list(self._manners)

    def find(self, name: str) -> str | None:
        """The persona that someone meant by `Network Specialist`."""
        return next((known for known in self._manners if _plain(known) == _plain(name)), None)

    def prompt(self, name: str) -> str:
        return self.with_task(self._manners[name])

    def with_task(self, task: str) -> str:
        return f"{self._rules}\n{task.strip()}"


def _plain(name: str) -> str:
    return "".join(filter(str.isalnum, name)).casefold()
