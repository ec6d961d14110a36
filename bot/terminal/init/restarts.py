"""The config of a first action: a restart, offered for the faults that a restart mends."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from engine.language import Language, Phrase

UNIT = Phrase("Restart a systemd unit", "重启 systemd 单元")
COMPOSE_SERVICE = Phrase("Restart a Compose service", "重启 Compose 服务")
DEPLOYMENT = Phrase("Restart a Deployment's pods", "重启 Deployment 的 Pod")
RISK = Phrase("Requests in flight may be dropped.", "处理中的请求可能会丢失。")

_OF_A_PROCESS = ("process.*", "resource.memory", "resource.oom_killed", "resource.pool")
_OF_A_POD = ("process.down", "resource.memory", "resource.pool")  # one that crashes is already being restarted


@dataclass(frozen=True)
class Runtime:
    description: Phrase
    restart: tuple[str, ...]
    look_up: tuple[str, ...]  # changes nothing, and fails if there is no such service
    mends: tuple[str, ...]


def systemd() -> Runtime:
    return Runtime(UNIT, ("systemctl", "restart", "{service}"), ("systemctl", "cat", "{service}"), _OF_A_PROCESS)


def compose(file: str) -> Runtime:
    program = ("docker", "compose", "--file", file)
    look_up = (*program, "config", "--hash", "{service}")
    return Runtime(COMPOSE_SERVICE, (*program, "restart", "{service}"), look_up, _OF_A_PROCESS)


def kubernetes(namespace: str, context: str) -> Runtime:
    program = ("kubectl", *([f"--context={context}"] if context else []), f"--namespace={namespace}")
    target = "deployment/{service}"
    return Runtime(DEPLOYMENT, (*program, "rollout", "restart", target), (*program, "get", target), _OF_A_POD)


def restart_actions(
    runtime: Runtime, services: Mapping[str, str], approvers: Sequence[str], language: Language
) -> dict[str, Any]:
    """`services` gives each component's service. Those of the same name share an action, and the rest get their own."""

    def action(choices: list[str], tie: dict[str, Any]) -> dict[str, Any]:
        return {
            "description": runtime.description(language),
            "command": list(runtime.restart),
            "parameters": {"service": {"choices": choices}},
            "approvers": list(approvers),
            "risk": RISK(language),
            "when": {"fault": list(runtime.mends), "deploy": False, **tie},
        }

    actions = {}
    if same := [service for component, service in services.items() if component == service]:
        actions["restart_service"] = action(same, {"arguments": {"service": "{suspect}"}})
    for component, service in services.items():
        if component != service:
            name = "restart_" + re.sub(r"[^A-Za-z0-9_-]", "_", service)[:50]
            name += f"_{len(actions)}" * (name in actions)
            actions[name] = action([service], {"suspect": [component], "arguments": {"service": service}})
    return actions
