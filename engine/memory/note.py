"""One note, and the Markdown with YAML frontmatter that it is kept as."""

import re
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import PurePosixPath
from typing import Any

import yaml

from engine.language import Phrase
from engine.redact import MASK, is_secret, redact
from engine.text import clip, one_line

DESCRIPTION_LENGTH = 200
MAX_NESTING = 20

_OWN_KEYS = ("title", "description", "aliases", "saved_by", "source")
_NAMING_KEYS = ("name", "alias", "alert", "alerts", "alertname")
_FOLDER_PAGES = ("index", "_index", "readme")
_FRONTMATTER = re.compile(r"(?P<above>#.*\n)?\s*---[ \t]*\n(?P<block>(?s:.*?))^(?:---|\.\.\.)[ \t]*$", re.MULTILINE)
_TOML_FRONTMATTER = re.compile(r"\+\+\+[ \t]*\n(?P<block>(?s:.*?))^\+\+\+[ \t]*$", re.MULTILINE)  # Hugo, Zola
_WEB_PAGES_SPACE = re.compile(r"^(title|description|aliases):\xa0", re.MULTILINE | re.IGNORECASE)
_OWN_LINE = re.compile(rf"^({'|'.join(_OWN_KEYS)})[ \t]*[:：][ \t]*(.+)", re.MULTILINE | re.IGNORECASE)
_CODE_BLOCK = re.compile(r"^(```|~~~).*?(?:^\1|\Z)", re.MULTILINE | re.DOTALL)
_HEADING = re.compile(r"^#[ \t]+(.+)|^(.+)\n={3,}[ \t]*$", re.MULTILINE)
_ALERT_HEADING = re.compile(  # one word in CamelCase
    r'^#+ +(?i:alert(?: name)?: *)?[`"*]*([A-Za-z]{1,40}?[a-z][A-Z]\w{1,100})[`"*]* *$', re.MULTILINE
)
_NOT_PROSE = re.compile(r"^.+\n[=-]{3,}[ \t]*$|^[ \t]*(?:[#|<]|!\[|[=-]{3}).*", re.MULTILINE)

NO_FRONTMATTER = Phrase("it has no frontmatter", "没有 frontmatter")
BROKEN_FRONTMATTER = Phrase("its frontmatter is broken: {why}", "frontmatter 有误：{why}")


@dataclass(frozen=True, kw_only=True)
class Note:
    file: str = ""  # within the notebook, such as `kafka/lag.md`; empty until it is saved
    title: str
    description: str = ""
    body: str = ""
    aliases: tuple[str, ...] = ()  # the alerts that it is for
    saved_by: str | None = None
    source: str | None = None
    extra: dict[str, Any] = field(default_factory=dict, hash=False)  # all other frontmatter
    problem: str | None = field(default=None, compare=False)  # what is wrong with its file

    @property
    def stem(self) -> str:
        return PurePosixPath(self.file).stem

    @cached_property
    def names(self) -> tuple[str, ...]:
        """All that it answers to, such as the alerts that head its sections."""
        headings = _ALERT_HEADING.findall(_CODE_BLOCK.sub("", self.body))
        return (_name_of(self.file), self.title, *self.aliases, *self.listed(*_NAMING_KEYS), *headings)

    def opened_at(self, query: str) -> "Note":
        """Less what comes before the section of an alert that the query names."""
        words = set(re.findall(r"\w+", query.casefold()))
        start = next((found.start() for found in _ALERT_HEADING.finditer(self.body) if found[1].casefold() in words), 0)
        return replace(self, body=f"…\n{self.body[start:]}") if start else self

    def listed(self, *keys: str) -> list[str]:
        """What the frontmatter lists under these keys, in any letter case."""
        return [name for key, value in self.extra.items() if str(key).lower() in keys for name in _names_in(value)]

    def redacted(self) -> "Note":
        return replace(self, **{key: _redacted(getattr(self, key)) for key in (*_OWN_KEYS, "body", "extra")})


def render(note: Note) -> str:
    own = {key: value for key in _OWN_KEYS if (value := getattr(note, key))}
    extra = {key: value for key, value in note.extra.items() if _own_key(key) is None}
    frontmatter = yaml.dump(own | extra, Dumper=_Dumper, allow_unicode=True, sort_keys=False, width=10_000)
    return f"---\n{frontmatter}---\n\n{_trim(note.body)}\n"


def parse(file: str, text: str) -> Note:
    """Any text is a note. What its frontmatter doesn't say is taken from its first heading and paragraph."""
    text = body = _trim(text)
    own: dict[str, Any] = {}
    extra: dict[str, Any] = {}
    problem: str | None = NO_FRONTMATTER.both()
    if found := _FRONTMATTER.match(text) or _TOML_FRONTMATTER.match(text):
        block = _WEB_PAGES_SPACE.sub(r"\1: ", found["block"])
        below = _trim((found.groupdict().get("above") or "") + text[found.end() :])
        try:
            own, extra = (_load if found.re is _FRONTMATTER else _load_toml)(block)
            body, problem = below, None
        except (yaml.YAMLError, ValueError, LookupError, AttributeError, RecursionError) as error:  # all occur
            # The block stays in the body, where it can still be read and searched.
            own = {key.lower(): value.strip("\"' ") for key, value in _OWN_LINE.findall(block)}
            problem = BROKEN_FRONTMATTER.both(why=getattr(error, "problem", None) or one_line(str(error)))
        text = below
    prose = _CODE_BLOCK.sub("", text)
    return Note(
        file=file,
        title=_line(own.get("title")) or _first_heading(prose) or _line(extra.get("name")) or _name_of(file),
        description=_line(own.get("description") or extra.get("summary")) or _first_paragraph(prose),
        body=body,
        aliases=_names_in(own.get("aliases")),
        saved_by=_line(own.get("saved_by")) or None,
        source=_line(own.get("source")) or None,
        extra=extra,
        problem=problem,
    )


def _name_of(file: str) -> str:
    """`DiskFull/README.md` is named as `DiskFull.md` is."""
    path = PurePosixPath(file)
    return path.parent.name if path.stem.lower() in _FOLDER_PAGES and path.parent.name else path.stem


def _names_in(value: object) -> tuple[str, ...]:
    """People write a list of names as `[a, b]`, or as `a, b`."""
    if isinstance(value, str):
        value = re.split(r"[,，]", value.strip("[]"))
    return tuple(filter(None, map(_line, value))) if isinstance(value, list | tuple) else ()


def _load(block: str) -> tuple[dict[str, Any], dict[str, Any]]:
    """The keys that `Note` has fields for, and the others."""
    depth = 0
    for event in yaml.parse(block, yaml.CSafeLoader):  # these two can exhaust the memory and the C stack
        depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
        if isinstance(event, yaml.AliasEvent) or depth > MAX_NESTING:
            raise ValueError("it uses *references or is nested too deeply")
    typed = yaml.load(block, yaml.CSafeLoader) or {}
    if not isinstance(typed, dict):
        raise ValueError("it is not made of `key: value` lines")
    spelt = yaml.load(block, yaml.CBaseLoader)  # where `title: 1.10` is not a number, nor `aliases: [NO]` a boolean
    own = {name: spelt.get(key) for key, value in typed.items() if (name := _own_key(key)) and value is not None}
    return own, {key: value for key, value in typed.items() if _own_key(key) is None}


def _load_toml(block: str) -> tuple[dict[str, Any], dict[str, Any]]:
    return _load(yaml.dump(tomllib.loads(block), Dumper=_Dumper))


def _own_key(key: object) -> str | None:
    return str(key).lower() if str(key).lower() in _OWN_KEYS else None


def _line(value: object) -> str:
    return "" if value is None else one_line(str(value))


def _trim(text: str) -> str:
    """Drops the empty lines around a text, but not the indent of its first line."""
    return re.sub(r"\A\s*\n", "", text).rstrip()


def _first_heading(prose: str) -> str:
    found = _HEADING.search(prose)
    return one_line(found[1] or found[2]) if found else ""


def _first_paragraph(prose: str) -> str:
    return clip(one_line(re.split(r"\n\s*\n", _NOT_PROSE.sub("", prose).strip(), maxsplit=1)[0]), DESCRIPTION_LENGTH)


def _redacted(value: Any) -> Any:
    match value:
        case str():
            return redact(value)
        case Mapping():
            return {
                _redacted(key): MASK if isinstance(item, str) and is_secret(str(key), item) else _redacted(item)
                for key, item in value.items()
            }
        case list() | tuple():
            return type(value)(map(_redacted, value))
    return value


class _Dumper(yaml.CSafeDumper):
    def ignore_aliases(self, data: object) -> bool:
        return True
