"""The settings of an OpenSearch or Elasticsearch source."""

import base64
import re
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, Field, model_validator
from yarl import URL

from tools.http import HttpSourceConfig
from tools.logs.config import FormatConfig
from tools.source import Config, Strings

USUAL_INDICES = ("logs*", "filebeat*", "fluent*", "ss4o_logs*", "otel*log*", "graylog*")

_INDEX = re.compile(r'(?!\.\.?$|_(?!all$))[^\s/\\?"<>|#%]+')


def _patterns(given: list[str]) -> list[str]:
    patterns = [pattern.strip() for each in given for pattern in each.split(",") if pattern.strip()]
    if wrong := [pattern for pattern in patterns if not _INDEX.fullmatch(pattern)]:
        raise ValueError(f"{wrong[0]!r} is not the name of an index, or a pattern such as logs-*")
    return patterns


class FieldNames(Config):
    """Each is tried before the usual names."""

    time: Strings = Field(default_factory=list)
    """A field of the type `date` or `date_nanos`."""
    service: Strings = Field(default_factory=list)
    """A field that names the service, such as `kubernetes.labels.app`."""
    level: Strings = Field(default_factory=list)
    """A field that holds the level, as a word or a number."""
    message: Strings = Field(default_factory=list)
    """A field that holds the line or the message."""
    stack: Strings = Field(default_factory=list)
    """A field that holds the stack trace."""


class OpenSearchConfig(HttpSourceConfig):
    type: Literal["opensearch", "elasticsearch"] = "opensearch"
    index: Annotated[Strings, AfterValidator(_patterns)] = Field(default_factory=list)
    """Indices, aliases, data streams or patterns. By default, those that the usual shippers write."""
    username: str | None = None
    """For basic authentication."""
    password: str | None = Field(default=None, repr=False)
    """That user's password."""
    api_key: str | None = Field(default=None, repr=False)
    """An Elasticsearch API key, encoded or as `id:key`."""
    fields: FieldNames = Field(default_factory=FieldNames)
    """Field names of your own, beside those of ECS, Fluent Bit and OpenTelemetry."""
    where: dict[str, str] = Field(default_factory=dict)
    """Read only the documents that have these values, such as `{kubernetes.namespace_name: shop}`."""
    formats: list[FormatConfig] = Field(default_factory=list, max_length=20)
    """Layouts of your own, tried in order before the built-in ones."""
    page_size: int = Field(default=2500, gt=0, le=10_000)
    """Documents asked for at a time."""
    max_lines: int = Field(default=30_000, ge=100, le=200_000)
    """Documents read from one window. A window with more is counted by the server, and sampled."""

    @model_validator(mode="before")
    @classmethod
    def _with_the_index_apart(cls, given: Any) -> Any:
        """`OPENSEARCH_URL` has no other place for one. Without a `*`, the path is a proxy's."""
        found = re.fullmatch(r"(.+://.+)/([^/@]*\*[^/@]*?)(?:/_search)?/?", str(given.get("url")).strip())
        if found and given.get("index"):
            raise ValueError("the indices are named both in `url` and in `index`")
        return given | {"url": found[1], "index": found[2]} if found else given

    @model_validator(mode="after")
    def _has_one_way_in(self) -> Self:
        if bool(self.username) != bool(self.password):
            raise ValueError("`username` and `password` go together")
        has_header = "authorization" in map(str.lower, self.headers)
        if sum(map(bool, (self.username, self.api_key, URL(self.url).user, has_header))) > 1:
            raise ValueError("give only one of `username`, `api_key`, a user in `url` and an Authorization header")
        if not all(text.isprintable() for text in self.authorization.values()):
            raise ValueError("`api_key` holds a line break or an invisible character")
        return self

    @property
    def authorization(self) -> dict[str, str]:
        if self.username:
            return {"Authorization": f"Basic {_encoded(f'{self.username}:{self.password}')}"}
        key = (self.api_key or "").strip().removeprefix("ApiKey ")
        return {"Authorization": f"ApiKey {_encoded(key) if ':' in key else key}"} if key else {}


def _encoded(text: str) -> str:
    return base64.b64encode(text.encode()).decode()
