"""Settings, from the environment, `.env` and the config file."""

from bot.settings.variables import Settings, load_settings
from bot.text.errors import SettingsError

__all__ = ["Settings", "SettingsError", "load_settings"]
