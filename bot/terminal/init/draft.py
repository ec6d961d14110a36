"""The settings that have been given so far. Nothing of the environment is among them."""

from dataclasses import dataclass, field
from typing import Any, Self

from bot.settings import Settings
from bot.settings.config_file import ConfigFile
from bot.settings.variables import settings_of


@dataclass(frozen=True)
class Draft:
    variables: dict[str, str] = field(default_factory=dict)  # for `.env`
    blocks: dict[str, Any] = field(default_factory=dict)  # for the config file

    @classmethod
    def of(cls, **variables: str) -> Self:
        return cls({name: value.strip() for name, value in variables.items() if value.strip()})

    def __bool__(self) -> bool:
        return bool(self.variables or self.blocks)

    def __or__(self, other: "Draft") -> "Draft":
        return Draft(self.variables | other.variables, self.blocks | other.blocks)

    def get(self, name: str) -> str:
        return self.variables.get(name, "")

    def settings(self) -> Settings:
        """Raises `SettingsError` for what no command could start with."""
        return settings_of(self.variables, ConfigFile.model_validate(self.blocks))
