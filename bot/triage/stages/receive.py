"""Stores a webhook, so that it can be acknowledged."""

import asyncio

from bot.incidents.alert import urgency
from bot.incidents.webhook import Webhook
from bot.store.database import TIME_LIMIT, StoreError
from bot.store.payloads import Group
from bot.triage.parts import Triage

# Grouping holds the one lock, and on SQLite the one writer. So a larger webhook is stored as several jobs.
PART_ALERTS = 250


class Receiver:
    def __init__(self, triage: Triage) -> None:
        self._store, self._config = triage.store, triage.config
        self._unstored: dict[object, list[Group]] = {}
        self._storing = asyncio.Lock()

    async def accept(self, webhook: Webhook) -> None:
        """Once this returns, the webhook cannot be lost. Raises `StoreError`.

        Webhooks that arrive while one is being written share the next write, and so one wait for the disk.
        """
        if not (parts := self._parts_of(webhook)):
            return
        self._unstored[own := object()] = parts
        try:
            async with asyncio.timeout(TIME_LIMIT), self._storing:
                if own in self._unstored:
                    async with self._store.transaction(urgent=True):
                        batch = dict(self._unstored)
                        await self._store.jobs.add(*(part for each in batch.values() for part in each))
                    for each in batch:
                        self._unstored.pop(each, None)
        except TimeoutError:
            raise StoreError(f"no answer within {TIME_LIMIT} s") from None
        finally:
            self._unstored.pop(own, None)

    def _parts_of(self, webhook: Webhook) -> list[Group]:
        """The most severe first, for the threads that a flood leaves room for. Ends last, so that none comes early."""
        alerts = [alert for alert in webhook.newest_alerts().values() if not self._config.ignores(alert.labels)]
        alerts.sort(key=lambda alert: (alert.status != "firing", urgency(alert.severity)))
        return [
            Group.model_construct(
                alerts=alerts[start : start + PART_ALERTS],
                group_key=webhook.group_key,
                truncated=webhook.truncated,
                is_part=start + PART_ALERTS < len(alerts) or (start > 0 and alerts[0].status == "firing"),
            )
            for start in range(0, len(alerts), PART_ALERTS)
        ]
