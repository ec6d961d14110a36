"""YAML as people mean it: a value stays as it was typed, and each of the format's traps gets a plain message."""

import re
from collections.abc import Hashable
from typing import Any, Self

import yaml

_CHANNEL_AS_COMMENT = 'YAML takes an unquoted # for a comment. Write the channel as "#name", in quotes'
_QUOTE_IT = "Check the indentation, and put any value that holds #, *, ${…} or a colon in quotes"
_CUT_OFF_CHANNEL = re.compile(r"""^[^#\n]*\bchannels?:(?:[^#"'\n]|"[^"\n]*"|'[^'\n]*')*#[\w-]+ *[],}]""", re.MULTILINE)


def read_yaml(content: bytes) -> object:
    """Raises `ValueError`, which names the line."""
    try:
        return yaml.load(content, _Loader)
    except (yaml.scanner.ScannerError, yaml.parser.ParserError, yaml.composer.ComposerError) as error:
        raise ValueError(_explain(error, content.decode(errors="replace"))) from None
    except yaml.MarkedYAMLError as error:
        raise ValueError(f"line {_line(error)}: {_without_values(error)}") from None
    except yaml.YAMLError:
        raise ValueError("it is not text in UTF-8") from None


def _explain(error: yaml.MarkedYAMLError, text: str) -> str:
    if found := _CUT_OFF_CHANNEL.search(text):  # the parser only stumbles lines later, on the bracket left open
        return f"line {len(text[: found.end()].splitlines())}: {_CHANNEL_AS_COMMENT}"
    if "\xa0" in text:
        line = text.count("\n", 0, text.index("\xa0")) + 1
        return f"line {line}: it has a no-break space, as text from a web page does. Type a plain space there"
    if "'\\t'" in str(error.problem):
        return f"line {_line(error)}: YAML allows no tab here. Use spaces"
    if "another document" in str(error.problem):
        return f"line {_line(error)}: a second document begins. Remove the ---, or put a # before any title above it"
    return f"line {_line(error)}: {_without_values(error)}. {_QUOTE_IT}"


def _line(error: yaml.MarkedYAMLError) -> int:
    return error.problem_mark.line + 1 if error.problem_mark else 1


def _without_values(error: yaml.MarkedYAMLError) -> str:
    """What YAML took for an alias or a tag may be a password that begins with * or !."""
    return re.sub(r"(alias|tag|tag handle) ['\"].*", r"\1", str(error.problem))


class _Decimal(float):
    """As text, such as a label's value, `1.10` is still 1.10."""

    typed: str

    @classmethod
    def of(cls, typed: str) -> Self:
        number = cls(typed)
        number.typed = typed
        return number

    def __str__(self) -> str:
        return self.typed


class _Loader(yaml.SafeLoader):
    yaml_implicit_resolvers: dict[Any, Any] = {}  # noqa: RUF012 (PyYAML's own name and type)

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Hashable, Any]:
        seen = set()
        for key, value in node.value:
            if not isinstance(key, yaml.ScalarNode) or key.value == "<<":
                continue
            if key.value in seen:  # YAML would let a second `sources:` silently replace the first
                raise yaml.MarkedYAMLError(problem=f"{key.value} is given twice", problem_mark=key.start_mark)
            seen.add(key.value)
            if key.value in ("channel", "channels"):  # left empty, it could open a source to every channel
                for item in value.value if isinstance(value, yaml.SequenceNode) else [value]:
                    if item.tag.endswith(":null") and not item.value:
                        problem = f"{key.value} is empty. {_CHANNEL_AS_COMMENT}"
                        raise yaml.MarkedYAMLError(problem=problem, problem_mark=item.start_mark)
        return super().construct_mapping(node, deep)


# All else is text. PyYAML's own rules would read NO as false, 0755 as 493, 12:30 as 750 and 2026-01-02 as a date.
for _tag, _pattern in {
    "null": "~|null|Null|NULL|",
    "bool": "true|True|TRUE|false|False|FALSE",
    "int": "0|-?[1-9][0-9]{0,30}",
    "float": r"-?[0-9]*\.[0-9]+",
    "merge": "<<",
}.items():
    _Loader.add_implicit_resolver(f"tag:yaml.org,2002:{_tag}", re.compile(f"(?:{_pattern})$"), None)
_Loader.add_constructor("tag:yaml.org,2002:float", lambda loader, node: _Decimal.of(node.value))
