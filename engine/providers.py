"""Opens a model at any provider that speaks one of OpenAI's two APIs."""

from contextlib import aclosing

from engine.model import Model
from engine.model_config import ModelConfig
from engine.openai_client import Client
from engine.openai_model import OpenAIModel

__all__ = ["ModelConfig", "list_models", "open_model"]


def open_model(config: ModelConfig) -> Model:
    """Does no I/O. Whatever is wrong with `config` is a `ModelError` at the first request."""
    return OpenAIModel(config)


async def list_models(config: ModelConfig) -> list[str]:
    async with aclosing(Client(config)) as client:
        return await client.models()
