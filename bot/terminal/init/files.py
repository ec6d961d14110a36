"""Writes `.env` and the config file: both or neither, and never over anything."""

import os
from contextlib import ExitStack
from pathlib import Path

import yaml

from bot.settings.env_file import env_line
from bot.settings.variables import DEFAULT_CONFIG, ENV_FILE
from bot.terminal.init.draft import Draft
from engine.language import Language, Phrase

ABOUT_ENV = Phrase(
    "# PulseAgent's settings. They hold secrets, so keep this file out of version control.",
    "# PulseAgent 的设置。其中含有机密，请勿提交到版本库。",
)
ABOUT_CONFIG = Phrase(
    "# What does not fit in .env: actions, routes and more sources. See docs/reference/settings.md.",
    "# .env 放不下的设置：操作、路由和更多数据源。详见 docs/reference/settings.md。",
)


def in_the_way() -> list[Path]:
    return [path for path in (ENV_FILE, DEFAULT_CONFIG) if os.path.lexists(path)]


def write_files(draft: Draft, language: Language) -> None:
    """Raises `OSError`."""
    variables = [env_line(name, value) for name, value in draft.variables.items()]
    blocks = yaml.safe_dump(draft.blocks, sort_keys=False, allow_unicode=True, default_flow_style=None, width=120)
    with ExitStack() as undo:
        _create(ENV_FILE, 0o600, "\n".join([ABOUT_ENV(language), *variables, ""]), undo)
        _create(DEFAULT_CONFIG, 0o644, f"{ABOUT_CONFIG(language)}\n{blocks if draft.blocks else ''}", undo)
        undo.pop_all()


def _create(path: Path, mode: int, text: str, undo: ExitStack) -> None:
    with open(path, "x", encoding="utf-8", opener=lambda name, flags: os.open(name, flags, mode)) as file:
        undo.callback(path.unlink)
        file.write(text)
