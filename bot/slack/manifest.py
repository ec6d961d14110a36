"""The app's manifest, as a link that opens Slack's form for a new app with all of it filled in."""

import json
from pathlib import Path
from urllib.parse import quote

import yaml

_PACKAGED = Path(__file__).with_name("manifest.yaml")  # the wheel's copy of the checkout's
_IN_CHECKOUT = Path(__file__).parents[2] / "deploy" / "slack-manifest.yaml"


def new_app_link() -> str:
    manifest = yaml.safe_load((_PACKAGED if _PACKAGED.is_file() else _IN_CHECKOUT).read_bytes())
    compact = json.dumps(manifest, separators=(",", ":"))
    return f"https://api.slack.com/apps?new_app=1&manifest_json={quote(compact, safe='')}"
