"""Reads a webhook's body, or says why it is none."""

import json

from pydantic import ValidationError

from bot.incidents.webhook import Webhook
from bot.text.errors import first_fault

MAX_BODY_BYTES = 5_000_000


class BadWebhook(Exception):
    pass


def parse_webhook(body: bytes) -> Webhook:
    if len(body) > MAX_BODY_BYTES:
        raise BadWebhook(f"The body is larger than {MAX_BODY_BYTES // 10**6} MB. Set max_alerts on the receiver.")
    try:
        return Webhook.model_validate(json.loads(body))
    except ValidationError as error:
        raise BadWebhook(f"This is not an Alertmanager webhook. {first_fault(error)}") from None
    except (ValueError, RecursionError) as error:
        raise BadWebhook(f"This is not JSON: {error}") from None
