// The top of an incident, in the words of its head in Slack: what is broken, and who has it.

import { cardFooter } from "./cards.js";
import { el, linkOut, rendered } from "./dom.js";
import { icon } from "./icons.js";
import { statePill } from "./incident-row.js";
import { withLocalTimes } from "./local-times.js";
import { say } from "./words.js";

export function headOf({ id, state, urgent, resolved_at, started_at, fixed, joined, slack_url, title, head }) {
  return { id, state, urgent, resolved_at, started_at, fixed, joined, slack_url, title, head };
}

export function headPanel(session, incident, ask) {
  const { id, joined, head, started_at: started, resolved_at: resolved } = incident;
  const [firstLine, rest] = [rendered(head.title).firstChild, rendered(head.html)];
  // Such as "It resolved after 5 min: ". An earlier release put that last.
  const node = resolved && [firstLine.firstChild, firstLine.lastChild].find((each) => each instanceof Text);
  const ending = node && ` · ${node.data.replace(/^[ ·]+|[:： ]+$/g, "")}`;
  if (node) node.remove();
  const about = el(
    "div.title",
    !joined && statePill(incident),
    incident.fixed && el("span.tag.good", say("fixHeld")),
    el("span.faint", say("incident", { id }), !joined && resolved && ending),
  );
  const buttons = el(
    "div.buttons",
    !joined && takeLinks(rest),
    linkOut("a.button.quiet", incident.slack_url, icon("out"), say("inSlack")),
    el("button.button.quiet", { onclick: () => ask("postmortem") }, icon("document"), say("postmortem")),
  );
  const body = joined
    ? [el("h1", incident.title), el("p", el("a", { href: `#incident/${joined}` }, say("joined", { id: joined })))]
    : [
        withLocalTimes(el("h1", [...firstLine.childNodes]), started),
        withLocalTimes(rest, started),
        cardFooter(session, head),
      ];
  return el("header.head", el("div.heading", about, buttons), body);
}

/** A head ends with a line of links, to the alert's source and its runbook. Here they stand with the other links. */
function takeLinks(prose) {
  const line = prose.lastElementChild;
  if (!line || ![...line.childNodes].every((node) => node.href || node.data === " · ")) return [];
  line.remove();
  return [...line.children].map((link) => linkOut("a.button.quiet", link.href, icon("out"), link.textContent));
}
