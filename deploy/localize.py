"""For start.sh: writes the stack's configuration again, with this machine's addresses and the bot's own tokens."""

import os
import shlex
import shutil
import sys
from pathlib import Path

from bot.settings import Settings, SettingsError, load_settings

DEPLOY = Path(__file__).parent


def localize(settings: Settings, folder: Path) -> None:
    if not settings.pulse_port:
        raise SettingsError("PULSE_PORT: must not be 0, since Prometheus has to find the bot")
    host = settings.pulse_host.strip("[]")
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    bot = f"[{host}]:{settings.pulse_port}" if ":" in host else f"{host}:{settings.pulse_port}"
    prometheus, alertmanager = (f"127.0.0.1:{os.environ[f'{name}_PORT']}" for name in ("PROMETHEUS", "ALERTMANAGER"))

    folder.mkdir()
    (folder / "address").write_text(bot)
    (folder / "api_token").write_text(settings.pulse_api_token or "")
    (folder / "webhook_token").write_text(settings.pulse_webhook_token or "")
    shutil.copy(DEPLOY / "prometheus/rules.yml", folder)
    for name in ("prometheus", "alertmanager"):
        config = (DEPLOY / name / f"{name}.yml").read_text()
        for theirs, ours in {"pulseagent:8080": bot, "alertmanager:9093": alertmanager, "/run/secrets/": ""}.items():
            config = config.replace(theirs, ours)
        (folder / f"{name}.yml").write_text(config)

    exports = []
    for source, variable, value in (
        ("prometheus", "PROMETHEUS_URL", f"http://{prometheus}"),
        ("alertmanager", "ALERTMANAGER_URL", f"http://{alertmanager}"),
        ("files", "LOG_FILES", ".run/pulseagent.log"),
    ):
        if source in settings.config.sources:
            print(f"{variable} is yours, so the bot does not read {value}")
        else:
            exports.append(f"export {variable}={shlex.quote(value)}\n")
    (folder / "sources.sh").write_text("".join(exports))


if __name__ == "__main__":
    try:
        localize(load_settings(), Path(sys.argv[1]))
    except SettingsError as error:
        print(f"pulseagent: {error}", file=sys.stderr)
        sys.exit(2)
