"""The settings of the bot that watches the demo shop. They hold nothing that an operator could not write."""

import json
import socket
from pathlib import Path

from bot.demo.monitoring import Monitoring
from bot.demo.scenarios import SERVICES
from bot.demo.shop import Shop
from bot.settings import Settings, load_settings
from engine.language import Phrase
from tools.registry import VARIABLES

RESTART = Phrase("Restart one of the shop's services", "重启商店的一个服务")
RISK = Phrase("Its requests fail for about a second.", "该服务的请求会失败约一秒。")
UNDO = Phrase("There is nothing to undo.", "无需撤销。")

MENDED_BY_RESTART = ["process.*", "code.*", "resource.cpu", "resource.memory", "resource.oom_killed", "resource.pool"]

# The user's model, Slack and language carry over. Their sources, store and notes must not meet the shop's.
_UNSET = (
    *(variable.name for variable in VARIABLES.values()),
    *("GRAFANA_URL", "PULSE_DOCUMENT_DIRS", "PULSE_MEMORY_DIR", "PULSE_STORE_URL", "AGENT_PERSONA"),
    *("PULSE_API_TOKEN", "PULSE_WEBHOOK_TOKEN", "PULSE_PUBLIC_URL"),
)


def demo_settings(users: Settings, shop: Shop, monitoring: Monitoring, folder: Path, port: int) -> Settings:
    language = users.pulse_language
    restart = {
        "description": RESTART(language),
        "http": {"url": f"{shop.control_url}/services/{{service}}/restart"},
        "parameters": {"service": {"choices": list(SERVICES)}},
        "when": {"fault": MENDED_BY_RESTART, "deploy": False, "arguments": {"service": "{suspect}"}},
        "approvers": ["terminal", "web"],
        "risk": RISK(language),
        "undo": UNDO(language),
    }
    code = {"type": "git", "repository": str(shop.repository), "services": ["payments"]}
    config = {
        "sources": {"code": code} if shop.repository else {},
        "actions": {"restart_service": restart},
        "triage": {"fix_works_within": "20s", "fix_holds_for": "6s"},
    }
    (folder / "pulseagent.yaml").write_text(json.dumps(config))
    return load_settings(
        dict.fromkeys(_UNSET, "")
        | {
            "PULSE_CONFIG": folder / "pulseagent.yaml",
            "PULSE_DATA_DIR": folder / "data",
            "PULSE_HOST": "127.0.0.1",
            "PULSE_PORT": port,
            "LOG_FILES": shop.log_glob,
            "PROMETHEUS_URL": monitoring.prometheus_url or "",
            "ALERTMANAGER_URL": monitoring.alertmanager_url or "",
        }
    )


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return int(probe.getsockname()[1])
