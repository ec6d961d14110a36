// An incident in a list, and the marks that say how it stands.

import { el, withCode } from "./dom.js";
import { withLocalTimes } from "./local-times.js";
import { ago, dayAndMinute } from "./time.js";
import { say } from "./words.js";

const NO_REPORT_YET = { looking: "looking", paused: "heldByPause", failed: "lookFailed", none: "noReport" };

export function withAge(incident) {
  return { ...incident, age: ago(incident.started_at) };
}

export function titleOf({ kind, title }) {
  return kind === "flood" ? say("flood") : title;
}

export function whyNoReport({ triage }) {
  return say(NO_REPORT_YET[triage]);
}

export function incidentRow(incident) {
  const { id, services, owner, fixed, age, state, started_at: started } = incident;
  const who = owner ? el("span.owner", `👤 ${owner}`) : state === "firing" && el("span", say("nobody"));
  return el(
    "li",
    el(
      "a.incident-row",
      { href: `#incident/${id}`, "data-kind": incident.kind },
      el(
        "span.title",
        el("strong.clipped", titleOf(incident)),
        services.map((service) => el("span.tag", el("span.clipped", service))),
        incident.waits_for_approval && el("span.tag.waits", say("waiting")),
        fixed && el("span.tag.good", say("fixHeld")),
      ),
      statePill(incident),
      withLocalTimes(el("span.summary", inOneLine(incident)), started),
      el("span.meta.faint", el("span", `#${id}`), el("time", { datetime: started }, dayAndMinute(started)), el("span", age), who),
    ),
  );
}

export function statePill(incident) {
  const { state, urgent } = standing(incident);
  return el("span.pill", { "data-state": state, "data-urgent": urgent }, el("span.dot"), say(state));
}

export function stateDot(incident) {
  const { state, urgent } = standing(incident);
  return el("span.dot", { "data-state": state, "data-urgent": urgent, role: "img", "aria-label": say(state) });
}

function standing({ state, urgent, resolved_at: ended }) {
  return { state: state === "asked" && ended ? "closed" : state, urgent };
}

export function wasWrong({ correction }) {
  return [say("judgedWrong"), correction && say("itWas", { cause: correction })].filter(Boolean).join(" ");
}

function inOneLine(incident) {
  if (incident.kind === "flood") return say("floodHolds", { count: incident.alert_count });
  if (incident.disputed) return wasWrong(incident);
  return withCode(incident.summary ?? whyNoReport(incident));
}
