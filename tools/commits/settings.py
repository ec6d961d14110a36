"""The settings that a few lines of a file give, in a config file or in code."""

import re
from collections.abc import Iterator, Sequence

from tools.commits.frames import MAX_LINE_LENGTH
from tools.commits.functions import depth_of, is_comment

_CONFIG_FILE = r"(?i)\.(?:ya?ml|json|toml|ini|cfg|cnf|conf|properties|xml|tf|hcl|service)$|(?:^|/)(?:Docker|Proc)file"
_KEY = r"""\s*(?:- |ENV |export |Environment=)?["'<]?([A-Za-z_][\w.-]*)["']?(?:\s*[:=>]\s*|\s+)(.*)"""
_CONSTANT = r"\s*(?:[\w<>]+ )*([A-Z][A-Z\d_]{2,})(?:: ?\w+)? *:?= *(.+)"
_NUMBER = r"""(?<!\w)([A-Za-z_][\w-]*)["']?(?:\s*:?[=:]\s*|\()["']?(\d[\w.]*)"""  # also `setPoolSize(2)`
_FLAG = r"(?<!\S)(?:-(Xm[xs])|--([a-z][\w-]+)[= ])(\d\w*)"


def settings_in(path: str, lines: Sequence[str]) -> set[tuple[str, str]]:
    """Keys with their values. A nested key has those of its parents that the lines show."""
    lines = [line[:MAX_LINE_LENGTH] for line in lines if not is_comment(line)]
    found = {(heap or flag, value) for line in lines for heap, flag, value in re.findall(_FLAG, line.replace('"', " "))}
    if is_config(path):
        return found | set(_nested(lines))
    constants = (each.groups() for line in lines if (each := re.match(_CONSTANT, line)))
    return found | {(key, value) for key, value in (*constants, *re.findall(_NUMBER, "\n".join(lines)))}


def is_config(path: str) -> bool:
    return bool(re.search(_CONFIG_FILE, path))


def _nested(lines: Sequence[str]) -> Iterator[tuple[str, str]]:
    parents: list[tuple[int, str]] = []
    variable = ""  # Kubernetes gives a name and its value on two lines
    for line in lines:
        if section := re.match(r"\[+([\w.-]+)\]", line):
            parents = [(-1, section[1])]
        elif setting := re.match(_KEY, line):
            key, value = setting[1], re.sub(r"\s+#.*", "", setting[2]).strip(" ,\"'")
            parents = [each for each in parents if each[0] < depth_of(line)]
            if value in ("", "{", "["):
                parents.append((depth_of(line), key))
            elif key == "name" and re.fullmatch(r"[A-Z][A-Z\d_]+", value):
                yield (variable := value), ""
            else:
                yield variable if variable and key == "value" else ".".join([*(k for _, k in parents), key]), value
