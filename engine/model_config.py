"""Which model to use, where, and how patiently."""

import re
from dataclasses import dataclass, field
from typing import Literal

OPENAI_URL = "https://api.openai.com/v1"
OPENAI_MODEL = "gpt-6.2-sol"


@dataclass(frozen=True)
class ModelConfig:
    base_url: str | None = None  # by default, OpenAI itself
    api_key: str | None = field(default=None, repr=False)
    model: str | None = None
    api: Literal["auto", "chat", "responses"] = "auto"
    reasoning_effort: str | None = None
    images: bool | None = None  # None: try, and do without if the request is refused
    timeout: float = 240  # for one reply, retries included
    stall_timeout: float = 90  # of silence, before an attempt is given up
    attempts: int = 3  # more for a rate limit that does not say how long it lasts
    retry_pause: float = 1  # doubles each time

    @property
    def url(self) -> str:
        # Providers' pages show the whole endpoint, so that is what people paste.
        return re.sub(r"(/chat/completions|/responses)?/*$", "", (self.base_url or "").strip()) or OPENAI_URL

    @property
    def host(self) -> str:
        """With its port, and without any password."""
        return self.url.split("://")[-1].partition("/")[0].rpartition("@")[2].lower()

    @property
    def key(self) -> str:
        return (self.api_key or "").strip()

    @property
    def is_openai(self) -> bool:
        return f".{self.host}".endswith(".api.openai.com")

    @property
    def name(self) -> str:
        """Empty if it is not set and there is no default."""
        return (self.model or "").strip() or (OPENAI_MODEL if self.is_openai else "")

    @property
    def uses_responses(self) -> bool:
        return self.api == "responses" or (self.api == "auto" and self.is_openai)
