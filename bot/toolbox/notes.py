"""The notebook that the settings describe."""

from importlib.util import find_spec

from bot.settings import Settings
from bot.text.errors import SettingsError
from engine.memory.embeddings import LIBRARIES, MODEL_FILES, Embeddings
from engine.memory.notebook import Notebook

WAIT_SECONDS = 5


def notebook_of(settings: Settings, wait_seconds: float = WAIT_SECONDS) -> Notebook:
    """A search waits this long for the embedding model to load and read new notes, and then goes by words alone."""
    embeddings = None
    if model := settings.pulse_embedding_dir:
        if missing := [name for name in MODEL_FILES if not (model / name).is_file()]:
            raise SettingsError(f"PULSE_EMBEDDING_DIR: {model} has no {', '.join(missing)}")
        if not all(map(find_spec, LIBRARIES)):
            raise SettingsError("PULSE_EMBEDDING_DIR: install PulseAgent with its extra, as pulseagent[embeddings]")
        embeddings = Embeddings(model, settings.pulse_data_dir / "note-vectors.cache", wait_seconds)
    return Notebook(settings.memory_dir, settings.pulse_encoding, embeddings)
