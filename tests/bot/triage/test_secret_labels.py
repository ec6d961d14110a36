import json

from bot.triage.webhook import parse_webhook
from engine.redact import MASK


def test_a_label_or_annotation_with_a_secrets_name_is_hidden_and_its_alerts_stay_apart():
    alerts = [
        {
            "labels": {"alertname": "LoginFails", "password": word, "token_type": "bearer"},
            "annotations": {"apiKey": "plain", "summary": f"{word} is refused"},
            "startsAt": "2026-03-14T10:00:00Z",
        }
        for word in ("first-horse", "second-horse")
    ]
    one, other = parse_webhook(json.dumps({"alerts": alerts}).encode()).alerts
    assert one.labels == other.labels == {"alertname": "LoginFails", "password": MASK, "token_type": "bearer"}
    assert one.annotations == {"apiKey": MASK, "summary": f"{MASK} is refused"}
    assert one.fingerprint != other.fingerprint
