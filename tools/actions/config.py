"""An action as the config file declares it. Mistakes are found at load, not at 3 a.m."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from datetime import timedelta
from difflib import get_close_matches
from fnmatch import fnmatchcase
from functools import cached_property
from typing import Annotated, Any, Literal, Self

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    Field,
    FilePath,
    JsonValue,
    ValidationError,
    field_validator,
    model_validator,
)

from engine.context import Context
from tools.actions.parameters import Duration, Parameter, arguments_model, fields_of, text
from tools.actions.template import before_placeholder, fill_json, placeholders
from tools.diagnosis.kinds import KINDS
from tools.source import Config, SourceConfig, Strings
from tools.window import parse_duration

USUAL_SILENCE = timedelta(hours=1)

_KINDS = ("command", "http", "mcp", "silence")
_ORIGIN = re.compile(r"https?://[^\s/?#]+", re.IGNORECASE)
_FLAG_NAME = re.compile(r"-[^=\s]*")

Method = Annotated[Literal["GET", "POST", "PUT", "PATCH", "DELETE"], BeforeValidator(lambda name: str(name).upper())]


class HttpConfig(Config):
    method: Method = "POST"
    """The request's method."""
    url: str
    """Placeholders may stand in its path and query, and are percent-encoded there."""
    headers: dict[str, str] = Field(default_factory=dict)
    """Those whose names suggest a secret, such as `Authorization`, are masked when shown."""
    body: JsonValue = None
    """A mapping or list is sent as JSON, and its values may hold placeholders. A text is sent as it is."""
    ca_file: FilePath | None = None
    """The certificate authority that signed the server's certificate, if not a public one."""

    @model_validator(mode="after")
    def _keeps_values_in_their_place(self) -> Self:
        origin = _ORIGIN.match(self.url)
        if not origin or "{" in origin[0]:
            raise ValueError("the url must start with http:// or https:// and a fixed host, with no placeholder in it")
        if bad := [name for name in self.headers if not re.fullmatch(r"[\w-]+", name, re.ASCII)]:
            raise ValueError(f"{bad[0]!r} cannot be a header's name")
        if isinstance(self.body, str) and any(placeholders(self.body)):
            raise ValueError("a text body cannot hold a placeholder; write the body as a mapping, to be sent as JSON")
        return self


class McpCallConfig(Config):
    server: str
    """One of `mcpServers`."""
    tool: str
    """The tool's name on that server."""
    arguments: dict[str, JsonValue] = Field(default_factory=dict)
    """The tool's arguments, whose values may hold placeholders."""


class SilenceConfig(Config):
    max_duration: Duration = timedelta(hours=4)
    """The longest silence that may be proposed."""
    source: str | None = None
    """Which Alertmanager, where there are several."""

    @property
    def parameters(self) -> dict[str, Any]:
        def within_bound(duration: str) -> str:
            if not timedelta(seconds=1) <= parse_duration(duration) <= self.max_duration:
                raise ValueError(f"must be from 1s to {_spelt(self.max_duration)}")
            return duration

        other_labels: Any = dict[text(100, r"^[A-Za-z_][A-Za-z0-9_.]*$"), text(256)]  # type: ignore[misc]
        usual, longest = _spelt(min(USUAL_SILENCE, self.max_duration)), _spelt(self.max_duration)
        return {
            "alertname": (text(256), ...),
            "labels": (other_labels, Field({}, max_length=20, description="Exact values that narrow the silence")),
            "duration": (
                Annotated[text(20), AfterValidator(within_bound)],
                Field(usual, description=f"Up to {longest}"),
            ),
            "reason": (text(200), "Silenced through PulseAgent"),
        }


class When(Config):
    """Ties an action to an alert or a fault, so that triage can propose it with no model. Each part must hold."""

    alert: Strings = Field(default_factory=list)
    """The alert's name is one of these."""
    suspect: Strings = Field(default_factory=list)
    """The report blames one of these components, with at least medium confidence."""
    fault: Strings = Field(default_factory=list)
    """Its fault is of one of these kinds, such as `resource.pool`, or of a family, such as `process.*`."""
    deploy: bool | None = None
    """Whether the fault began with a deploy of that component: `true` for a rollback, `false` for a restart."""
    labels: dict[str, str] = Field(default_factory=dict)
    """The alert has these labels."""
    arguments: dict[str, JsonValue] = Field(default_factory=dict)
    """The action's arguments. They may use `{suspect}` and `{labels.NAME}`."""

    @model_validator(mode="after")
    def _uses_what_triage_knows(self) -> Self:
        for name in placeholders(self.arguments):
            if name != "suspect" and not name.startswith("labels."):
                raise ValueError(f"unknown placeholder {{{name}}}; arguments may use {{suspect}} and {{labels.NAME}}")
        return self

    @field_validator("fault")
    @classmethod
    def _names_known_kinds(cls, patterns: list[str]) -> list[str]:
        families = sorted({f"{kind.partition('.')[0]}.*" for kind in KINDS})
        for pattern in patterns:
            if not any(fnmatchcase(kind, pattern) for kind in KINDS):
                nearest = get_close_matches(pattern, [*KINDS, *families], n=1)
                hint = f"did you mean {nearest[0]}?" if nearest else f"the families are {', '.join(families)}"
                raise ValueError(f"{pattern!r} is no kind of fault; {hint}")
        return patterns

    @property
    def needs_suspect(self) -> bool:
        return bool(self.suspect or self.fault or self.deploy) or "suspect" in placeholders(self.arguments)

    def mends(self, kind: str | None, by_deploy: bool) -> bool:
        is_its_kind = not self.fault or (kind is not None and any(fnmatchcase(kind, each) for each in self.fault))
        return is_its_kind and self.deploy in (None, by_deploy)

    def holds(self, labels: Mapping[str, str], suspect: str | None, kind: str | None, by_deploy: bool) -> bool:
        return (
            (not self.alert or labels.get("alertname") in self.alert)
            and (not self.suspect or suspect in self.suspect)
            and self.mends(kind, by_deploy)
            and self.labels.items() <= labels.items()
        )


class AutoApproval(Config):
    alert: str
    """The name of the alert for which the action needs no click."""
    at_most: int = Field(default=1, ge=1)
    """How many times the rule may approve it in each period."""
    per: Duration = timedelta(hours=1)
    """The period, such as `30m` or `1d`."""


class ActionConfig(Config):
    """Give exactly one of `command`, `http`, `mcp` and `silence`."""

    description: str = Field(min_length=1)
    """What it does. The card's title, and what the model reads."""
    command: Annotated[list[str], Field(min_length=1)] | None = None
    """A program and its arguments, as a list. No shell is involved."""
    env: dict[str, str] = Field(default_factory=dict)
    """Variables for the `command`, which inherits only the harmless few of the bot's own."""
    http: HttpConfig | None = None
    """One HTTP request."""
    mcp: McpCallConfig | None = None
    """One call to a tool of an MCP server."""
    silence: SilenceConfig | None = None
    """A bounded Alertmanager silence. Its parameters are built in: `alertname`, `labels`, `duration`, `reason`."""
    parameters: dict[str, Parameter] = Field(default_factory=dict)
    """What the caller may choose, by name. `{name}` stands for the value."""
    approvers: Strings = Field(default_factory=list)
    """Who may approve it: Slack users or groups by id, `web`, `terminal`. At least one is required."""
    risk: str = ""
    """What could go wrong, for the card."""
    undo: str = ""
    """How to undo it, in words, for the card."""
    undo_action: str | None = None
    """Another action, offered with the same arguments when this one did not help."""
    timeout: Annotated[float, Field(gt=0, le=3600)] = 60
    """Seconds allowed. Past them, the outcome is reported as unknown."""
    channels: Strings = Field(default_factory=list)
    """Where it may be proposed: Slack channels by id or `#name`, `web`, `terminal`. By default, anywhere."""
    when: When | None = None
    """The alerts and faults for which triage proposes it."""
    auto_approve: list[AutoApproval] = Field(default_factory=list)
    """Rules that approve it for one alert each, within a rate."""

    @cached_property
    def arguments_model(self) -> type[BaseModel]:
        return arguments_model(self.silence.parameters if self.silence else fields_of(self.parameters))

    def open_to(self, context: Context) -> bool:
        return SourceConfig(channels=self.channels).open_to(context)

    def arguments_for(
        self,
        labels: Mapping[str, str],
        suspect: str | None,
        kind: str | None = None,
        aliases: Sequence[str] = (),
        *,
        by_deploy: bool = False,
    ) -> dict[str, Any] | None:
        """What to propose for this alert. None if it is not tied to it, or a value is missing or not allowed.

        The suspect may go by one of its `aliases`, where the action lists that very name.
        """
        if self.when is None:
            return None
        known = {f"labels.{name}": value for name, value in labels.items()}
        listed = {*self.when.suspect, *(choice for each in self.parameters.values() for choice in each.choices or ())}
        for name in (suspect, *(alias for alias in aliases if suspect and alias in listed)):
            if self.when.holds(labels, name, kind, by_deploy):
                with suppress(KeyError, ValidationError):
                    filled = fill_json(self.when.arguments, known | ({"suspect": name} if name else {}))
                    return dict(self.arguments_model.model_validate(filled))
        return None

    @field_validator("command", mode="before")
    @classmethod
    def _is_a_list_of_words(cls, command: object) -> object:
        if isinstance(command, str):
            raise ValueError('write it as a list, such as [systemctl, restart, "{service}"]; no shell will split it')
        if isinstance(command, list) and any(isinstance(word, dict | bool) for word in command):
            raise ValueError('YAML reads {service}, yes and off as more than text: put them in quotes, as "{service}"')
        return command

    @field_validator("command")
    @classmethod
    def _has_a_fixed_program_and_flags(cls, command: list[str] | None) -> list[str] | None:
        if command and any(placeholders(command[0])):
            raise ValueError("the program cannot be a placeholder")
        for word in command or ():
            if _FLAG_NAME.fullmatch(before_placeholder(word) or ""):
                raise ValueError(f"in {word}, a value would name a flag; use --flag={{value}} or two arguments")
        return command

    @field_validator("parameters")
    @classmethod
    def _have_usable_names(cls, parameters: dict[str, Parameter]) -> dict[str, Parameter]:
        for name in parameters:
            if not re.fullmatch(r"[A-Za-z]\w*", name, re.ASCII) or hasattr(BaseModel, name):
                raise ValueError(f"{name!r} cannot name a parameter: choose another word of letters, digits and _")
        return parameters

    @field_validator("timeout", mode="before")
    @classmethod
    def _may_have_a_unit(cls, timeout: object) -> object:
        has_unit = isinstance(timeout, str) and timeout[-1:].isalpha()
        return parse_duration(str(timeout)).total_seconds() if has_unit else timeout

    @model_validator(mode="after")
    def _is_complete(self) -> Self:
        if sum(getattr(self, kind) is not None for kind in _KINDS) != 1:
            raise ValueError("give exactly one of command, http, mcp and silence (for its defaults, `silence: {}`)")
        if not any(self.approvers):
            raise ValueError("list who may approve it under approvers: Slack user or group ids, web or terminal")
        if self.env and (not self.command or any(placeholders(self.env))):
            raise ValueError("env goes with a command, and cannot hold a placeholder")
        if self.silence and self.parameters:
            raise ValueError("a silence takes no parameters of yours; it has alertname, labels, duration and reason")
        return self

    @model_validator(mode="after")
    def _uses_each_parameter(self) -> Self:
        request = self.http and [self.http.url, self.http.headers, self.http.body]
        used = set(placeholders([self.command, request, self.mcp and self.mcp.arguments]))
        if unknown := sorted(used - self.parameters.keys()):
            declared = ", ".join(self.parameters) or "none"
            raise ValueError(f"unknown placeholder {{{unknown[0]}}}; the parameters are: {declared}")
        if unused := sorted(self.parameters.keys() - used):
            raise ValueError(f'the parameter {unused[0]} is never used; write "{{{unused[0]}}}", in quotes')
        return self

    @model_validator(mode="after")
    def _is_tied_with_its_own_arguments(self) -> Self:
        if self.when:
            if fault := self.mismatch(set(self.when.arguments)):
                raise ValueError(f"when.arguments {fault}")
            try:
                self.arguments_model.model_validate(self.when.arguments)
            except ValidationError as error:
                for each in error.errors():
                    if not any(placeholders(self.when.arguments[str(each["loc"][0])])):
                        raise ValueError(f"when.arguments.{each['loc'][0]}: {each['msg']}") from None
        return self

    def mismatch(self, given: set[str]) -> str | None:
        """Why arguments with these names could never call it."""
        fields = self.arguments_model.model_fields
        if extra := sorted(given - fields.keys()):
            return f"has {extra[0]}, which is not a parameter"
        missing = [name for name, field in fields.items() if field.is_required() and name not in given]
        return f"lacks {missing[0]}, which has no default" if missing else None


def _fit_together(actions: dict[str, ActionConfig]) -> dict[str, ActionConfig]:
    for name, action in actions.items():
        if not re.fullmatch(r"[A-Za-z0-9_-]{1,64}", name):
            raise ValueError(f"{name!r} cannot name an action: use up to 64 letters, digits, _ and -")
        if undo := action.undo_action:
            if undo == name or undo not in actions:
                raise ValueError(f"{name}: its undo_action, {undo}, is not another action")
            if fault := actions[undo].mismatch(set(action.arguments_model.model_fields)):
                raise ValueError(f"{name}: {undo} cannot undo it with the same arguments: the call {fault}")
    return actions


def _spelt(length: timedelta) -> str:
    seconds = int(length.total_seconds())
    return next(f"{seconds // size}{unit}" for unit, size in (("h", 3600), ("m", 60), ("s", 1)) if seconds % size == 0)


# The type of the config file's `actions` block.
Actions = Annotated[dict[str, ActionConfig], AfterValidator(_fit_together)]
