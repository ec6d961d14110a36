"""Which repository holds a service, and how its versions spell commits."""

import re
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, StringConstraints, model_validator
from yarl import URL

from tools.http import HttpSourceConfig, HttpUrl, http_url
from tools.source import Config, SourceConfig, Strings

SERVICE = "{service}"


def _template(*allowed: str) -> AfterValidator:
    def check(text: str) -> str:
        if unknown := [each for each in re.findall(r"\{[^}]*\}?", text) if each not in allowed]:
            raise ValueError(f"{unknown[0]} is not known here. It may hold {' and '.join(allowed)}")
        return text

    return AfterValidator(check)


def _inside(folders: list[str]) -> list[str]:
    if any(".." in each.split("/") or "*" in each for each in folders):
        raise ValueError("must be folders inside the repository, with no .. and no *")
    return [each.removeprefix("./").strip("/") for each in folders if each.strip("./")]


def _with_one_group(pattern: str) -> str:
    try:
        groups = re.compile(pattern).groups
    except re.error as error:
        raise ValueError(f"is not a regular expression: {error}") from None
    if groups != 1:
        raise ValueError("needs exactly one group, around the commit or the version")
    return pattern


def _with_version(tag: str) -> str:
    if "{version}" not in tag:
        raise ValueError("must hold {version}")
    return tag


def _one_word(token: str) -> str:
    if not re.fullmatch(r"[!-~]*", token.strip()):
        raise ValueError("must be the token alone, with no Bearer before it and no space in it")
    return token.strip()


def _by_name(given: Any) -> Any:
    """A list of names will do, and so will a name with nothing after it."""
    given = [given] if isinstance(given, str) else given
    if isinstance(given, list) and all(isinstance(name, str) for name in given):
        return {name: {} for name in given}
    return {name: own or {} for name, own in given.items()} if isinstance(given, dict) else given


Location = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1), _template(SERVICE)]


class Holding(Config):
    repository: Location | None = None
    """Where the code is: a clone's folder, or `owner/name`. It may hold `{service}`."""
    folders: Annotated[Strings, AfterValidator(_inside)] = Field(default_factory=list)
    """The service's part of a monorepo, such as `services/{service}`, and what it shares. By default, it is guessed."""
    tag: Annotated[str, _template(SERVICE, "{version}"), AfterValidator(_with_version)] | None = None
    """How a version's tag is spelt, such as `deploy/{service}/{version}`, where the usual guesses fail."""
    version_pattern: Annotated[str, AfterValidator(_with_one_group)] | None = None
    """A regular expression whose one group takes the commit or the version out of a longer label."""


class CodeConfig(Holding, SourceConfig):
    services: Annotated[dict[str, Holding], BeforeValidator(_by_name)] = Field(default_factory=dict)
    """The services that it holds, each with what differs for it. Others count only where `{service}` finds them."""
    wait: float = Field(default=3, gt=0, le=15)
    """Seconds that a diagnosis waits for a deploy's commits."""

    @model_validator(mode="after")
    def _has_repositories(self) -> Self:
        if not self.repository and not (self.services and all(each.repository for each in self.services.values())):
            raise ValueError("needs a repository, for itself or for each of its services")
        for repository in filter(None, [self.repository, *(each.repository for each in self.services.values())]):
            self._check_repository(repository)
        return self

    def _check_repository(self, repository: str) -> None:
        """Raises `ValueError`."""

    def holding(self, service: str) -> Holding | None:
        """With everything filled in. None if this source does not hold the service."""
        own = self.services.get(service)
        is_open = not self.services or any(SERVICE in each for each in (self.repository or "", *self.folders))
        if own is None and not (is_open and re.fullmatch(r"\w[\w.-]{0,99}", service)):
            return None
        given = {name: getattr(self, name) for name in Holding.model_fields}
        given |= own.model_dump(exclude_unset=True) if own else {}
        if not given["repository"]:
            return None
        return Holding.model_construct(
            repository=given["repository"].replace(SERVICE, service),
            folders=[each.replace(SERVICE, service) for each in given["folders"]],
            tag=given["tag"] and given["tag"].replace(SERVICE, service),
            version_pattern=given["version_pattern"],
        )

    @property
    def is_per_service(self) -> bool:
        return SERVICE in (self.repository or "")

    def is_shared(self, service: str) -> bool:
        """Whether other services' code may lie beside this one's."""
        own = self.services.get(service)
        return not (own and own.repository) and not self.is_per_service and len(self.services) != 1


class GitConfig(CodeConfig):
    type: Literal["git"]
    link_url: Annotated[str, AfterValidator(http_url), _template(SERVICE)] | None = None
    """The repository's page, for links. It may hold `{service}`. By default, it follows from the clone's `origin`."""

    def _check_repository(self, repository: str) -> None:
        if re.match(r"\w+://|[\w.-]+@[\w.-]+:", repository):
            raise ValueError("repository must be the folder of a clone. The bot neither clones nor fetches")
        try:
            Path(repository).expanduser()
        except RuntimeError:
            raise ValueError(f"repository begins with {repository.partition('/')[0]}, which is nobody's home") from None


class ForgeConfig(CodeConfig, HttpSourceConfig):
    token: Annotated[str, AfterValidator(_one_word)] = ""
    """One that can only read the code. A public repository needs none."""

    def _check_repository(self, repository: str) -> None:
        if not re.fullmatch(r"[\w-][\w.-]*(?:/(?!\.+(?:/|$))[\w.-]+)+", repository.replace(SERVICE, "x")):
            raise ValueError("repository must be owner/name, as in its page's address, with no host")

    def _for_client(self, url: str, headers: dict[str, str]) -> Self:
        headers |= {"Authorization": f"Bearer {self.token}"} if self.token else {}
        return self.model_copy(update={"url": url, "headers": headers | self.headers})


class GitHubConfig(ForgeConfig):
    type: Literal["github"]
    url: HttpUrl = "https://api.github.com"
    """Its API. For GitHub Enterprise, the server's own address will do."""

    @property
    def api(self) -> Self:
        url = URL(self.url)
        host = url.host or ""
        if not host.startswith("api.") and url.path == "/":
            is_hosted = host == "github.com" or host.endswith(".ghe.com")
            url = url.with_host(f"api.{host}") if is_hosted else url / "api/v3"
        return self._for_client(str(url).rstrip("/"), {"Accept": "application/vnd.github+json"})


class GitLabConfig(ForgeConfig):
    type: Literal["gitlab"]
    url: HttpUrl = "https://gitlab.com"
    """The server's address."""

    @property
    def api(self) -> Self:
        return self._for_client(f"{self.url.removesuffix('/api/v4')}/api/v4", {})
