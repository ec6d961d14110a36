import os
import signal

import pytest
from hypothesis import HealthCheck, settings

import engine.redact

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, max_examples=100, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")

# A shell starts a background job with Ctrl-C ignored, and the programs that tests interrupt would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)

SETTING_PREFIXES = (
    *("PULSE_", "OPENAI_", "SLACK_", "AGENT_", "MAX_CONTEXT_", "MAX_TOOL_", "DEFAULT_PING_", "DEFAULT_TRACEROUTE_"),
    *("PROMETHEUS_", "ALERTMANAGER_", "LOKI_", "GRAFANA_", "LOG_FILES", "MYSQL_URL", "POSTGRES_URL", "KUBE"),
    *("JAEGER_", "TEMPO_", "OTEL_", "OPENSEARCH_"),
)


@pytest.fixture(autouse=True)
def clean_environment(monkeypatch, tmp_path):
    """No test, and no process that it starts, sees the developer's settings, proxy or data folder."""
    for name in list(os.environ):
        if name.startswith(SETTING_PREFIXES) or name.lower().endswith("_proxy"):
            monkeypatch.delenv(name)
    monkeypatch.setenv("PULSE_DATA_DIR", str(tmp_path / "data"))
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(engine.redact, "_known_secrets", ())  # or one test's secrets are masked in the next
