"""`.env`. A line that was meant as a setting is never passed over in silence."""

import difflib
import io
import re
from collections.abc import Collection
from pathlib import Path

from dotenv import dotenv_values
from dotenv.parser import Binding, parse_stream

from bot.text.errors import SettingsError

MAX_LENGTH = 1_000_000

_EXTENDED = re.compile(r"_?\d+$|_[a-z]{1,2}$")  # LOKI_URL_2 and LOKI_URL_EU are people's own, for the config file

_NEEDS_NO_QUOTES = re.compile(r"[\w@%+=:,./*?#-]+")  # which `docker run --env-file` would keep


def env_line(name: str, value: str) -> str:
    """A line that `read_env_file` reads as this very value."""
    if _NEEDS_NO_QUOTES.fullmatch(value):
        return f"{name}={value}"
    # `${NAME}` is filled in even between single quotes, and has no escape. `${:-$}` is filled in with a bare `$`.
    escaped = re.sub(r"['\\]", r"\\\g<0>", value).replace("${", "${:-$}{")
    return f"{name}='{escaped}'"


def read_env_file(path: Path, known: Collection[str]) -> dict[str, str]:
    """`known` are the settings' names in lower case. Other names are kept too, for `${NAME}` in the config file."""
    try:
        with path.open(encoding="utf-8-sig") as file:
            text = file.read(MAX_LENGTH + 1)
    except (FileNotFoundError, IsADirectoryError):  # a virtual environment often has this name
        return {}
    except OSError as error:
        raise SettingsError(f"{path}: {error.strerror}") from None
    except UnicodeError:
        raise SettingsError(f"{path}: it is not UTF-8 text. Save it as UTF-8.") from None
    if len(text) > MAX_LENGTH:
        raise SettingsError(f"{path}: it is larger than {MAX_LENGTH // 10**6} MB")
    lines = list(parse_stream(io.StringIO(text)))
    for line in lines:
        if fault := _fault(line, known):
            typed = line.original.string
            number = line.original.line + typed[: len(typed) - len(typed.lstrip())].count("\n")
            raise SettingsError(f"{path}: line {number}: {fault}")
    sound = "".join(line.original.string for line in lines if not line.error)
    return {name: value or "" for name, value in dotenv_values(stream=io.StringIO(sound)).items()}


def _fault(line: Binding, known: Collection[str]) -> str | None:
    if line.error or (line.key and line.value is None):
        words = re.findall(r"\w+", line.original.string.lower(), re.ASCII)[:2]
        meant = next((word.upper() for word in words if word in known), None)
        return meant and f"write {meant} as NAME=value, and close any quote"  # with no setting in it, it is a title
    name = (line.key or "").lower()
    if not name or name in known or _EXTENDED.sub("", name) in known:
        return None
    nearest = difflib.get_close_matches(name, known, n=1, cutoff=0.92)
    return f"there is no setting {name.upper()}. Did you mean {nearest[0].upper()}?" if nearest else None
