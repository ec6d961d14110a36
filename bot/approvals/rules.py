"""Rules with which an operator approves one action for one alert, ahead of time."""

import time
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from bot.approvals.ledger import BOT
from bot.incidents.incident import Incident
from bot.incidents.sameness import kind_of, names_of_culprit
from bot.store.proposals import Ticket
from bot.store.store import Store
from tools.actions.config import ActionConfig

STOPPED = "rule-stopped:"


@dataclass(frozen=True)
class Rules:
    store: Store
    actions: Mapping[str, ActionConfig]

    async def approver_of(self, ticket: Ticket, incident: Incident) -> str | None:
        """The name of the rule that approves this proposal now, if one does."""
        name, alert = ticket.proposal.tool, incident.labels.get("alertname")
        action = self.actions.get(name)
        rule = next((rule for rule in action.auto_approve if rule.alert == alert), None) if action else None
        if action is None or rule is None or ticket.asker is not None:
            return None
        # A model that has read a stranger's text chose these arguments. The rule covers only those that code would.
        if action.when and ticket.proposal.arguments != _chosen_by_code(action, incident):
            return None
        if await self.store.switches.get(_switch(name, incident)):
            return None
        approver = f"the rule for {alert}"
        since = time.time() - rule.per.total_seconds()
        used = await self.store.audit.count(since, event="approved", actor=approver, action=name)
        return approver if used < rule.at_most else None

    async def stop(self, ticket: Ticket, incident: Incident) -> None:
        """After a fix that did not hold, it takes a person again."""
        action = self.actions.get(ticket.proposal.tool)
        if action and any(rule.alert == incident.labels.get("alertname") for rule in action.auto_approve):
            await self.store.switches.set(_switch(ticket.proposal.tool, incident), str(ticket.id))
            await self.store.audit.add("rule_stopped", BOT, ticket)


def _chosen_by_code(action: ActionConfig, incident: Incident) -> dict[str, Any] | None:
    if incident.suspect is None or (diagnosis := incident.diagnosis) is None:
        return action.arguments_for(incident.labels, None)
    kind, deploy = kind_of(diagnosis), diagnosis.deploy
    by_deploy = deploy is not None and deploy.service in names_of_culprit(diagnosis)
    return action.arguments_for(incident.labels, incident.suspect, kind, diagnosis.aliases, by_deploy=by_deploy)


def _switch(action: str, incident: Incident) -> str:
    return f"{STOPPED}{action}:{incident.labels.get('alertname')}"
