"""The agent as a channel has chosen it."""

from dataclasses import dataclass, replace

from bot.store.switches import Switches
from engine.loop import Agent
from engine.personas import Personas


@dataclass(frozen=True)
class Agents:
    base: Agent | None  # None when no model is set
    personas: Personas
    default_persona: str
    switches: Switches

    async def persona_in(self, channel: str) -> str:
        chosen = await self.switches.get(f"persona:{channel}")
        return (chosen and self.personas.find(chosen)) or self.default_persona

    async def choose(self, channel: str, persona: str) -> None:
        await self.switches.set(f"persona:{channel}", persona)

    async def in_channel(self, channel: str) -> Agent | None:
        return self.base and replace(self.base, system=self.personas.prompt(await self.persona_in(channel)))
