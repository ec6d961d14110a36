"""A database that the agent may read."""

from typing import Literal, Self
from urllib.parse import parse_qsl, quote, unquote, urlsplit

from pydantic import ConfigDict, Field, field_validator, model_validator

from tools.source import SourceConfig

Dialect = Literal["mysql", "postgres"]

_DIALECTS: dict[str, Dialect] = {"mysql": "mysql", "mariadb": "mysql", "postgres": "postgres", "postgresql": "postgres"}
_MYSQL_OPTIONS = ("ssl-mode", "ssl-ca", "socket", "charset")
_SSL_MODES = ("DISABLED", "PREFERRED", "REQUIRED", "VERIFY_CA", "VERIFY_IDENTITY")


class DatabaseConfig(SourceConfig):
    model_config = ConfigDict(hide_input_in_errors=True)

    type: Literal["mysql", "mariadb", "postgres", "postgresql"]
    """`mysql` and `mariadb` mean the same, as do `postgres` and `postgresql`."""
    url: str = Field(repr=False)
    """`mysql://user:password@host:3306/database` or `postgresql://user:password@host:5432/database`."""
    timeout: float = Field(default=15, gt=0)
    """Seconds that one statement may run before the server stops it."""
    max_rows: int = Field(default=1000, ge=1, le=100_000)
    """Reading stops after this many rows."""

    @property
    def dialect(self) -> Dialect:
        return _DIALECTS[self.type]

    @property
    def database(self) -> str:
        return unquote(urlsplit(self.url).path[1:])

    @property
    def address(self) -> str:
        """Its first host, with the port if the URL has one."""
        return urlsplit(self.url).netloc.rpartition("@")[2].partition(",")[0]

    @property
    def options(self) -> dict[str, str]:
        return dict(parse_qsl(urlsplit(self.url).query))

    @field_validator("url")
    @classmethod
    def _tidy(cls, text: str) -> str:
        """Takes the URL as an application has it: with a driver's name, and the password perhaps not escaped."""
        scheme, _, rest = text.strip().removeprefix("jdbc:").partition("://")
        scheme = scheme.partition("+")[0].lower()
        if scheme not in _DIALECTS:
            raise ValueError("must be a URL that starts with mysql:// or postgresql://")
        account, at, place = rest.rpartition("@")
        account = ":".join(quote(unquote(part), safe="") for part in account.split(":", 1))
        return f"{'mysql' if _DIALECTS[scheme] == 'mysql' else 'postgresql'}://{account}{at}{place}"

    @model_validator(mode="after")
    def _url_suits_type(self) -> Self:
        url = urlsplit(self.url)
        if _DIALECTS[url.scheme] != self.dialect:
            raise ValueError(f"the type is {self.type}, but the URL starts with {url.scheme}://")
        if self.dialect == "postgres":
            return self
        try:
            _ = url.port
        except ValueError:
            raise ValueError("the URL's port is not a number. Write mysql://user:password@host:3306/database") from None
        if unknown := [name for name in self.options if name not in _MYSQL_OPTIONS]:
            raise ValueError(f"the URL has the unknown option {unknown[0]}. There are: {', '.join(_MYSQL_OPTIONS)}")
        if self.options.get("ssl-mode", "PREFERRED").upper() not in _SSL_MODES:
            raise ValueError(f"ssl-mode must be one of {', '.join(_SSL_MODES)}")
        return self
