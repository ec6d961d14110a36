// The panels beside a report: suspects, the chart, alerts and the timeline.

import { post } from "./api.js";
import { chart } from "./cards.js";
import { el, linkOut, rendered, withCode } from "./dom.js";
import { icon } from "./icons.js";
import { withLocalTimes } from "./local-times.js";
import { orToast, toast } from "./notices.js";
import { clock } from "./time.js";
import { say } from "./words.js";

const SUSPECTS_SHOWN = 5;

export function suspectsPanel(suspects) {
  const row = ({ service, score }) =>
    el(
      "li",
      el("span.clipped", service),
      el("progress", { value: score, "aria-label": service }),
      el("span.faint", score.toFixed(2)),
    );
  return panel("suspects", el("ol.suspects", suspects.slice(0, SUSPECTS_SHOWN).map(row)));
}

export function metricsPanel(session, card) {
  return panel("metrics", chart(session, card));
}

/** One row for each name and service, however many instances fire. */
export function alertsPanel(session, alerts) {
  const groups = new Map();
  for (const alert of alerts) {
    const key = JSON.stringify([alert.name, alert.service]);
    groups.set(key, [...(groups.get(key) ?? []), alert]);
  }

  function row(members) {
    const { name, service, labels, annotations } = members[0];
    const told = annotations.description || annotations.summary;
    const state = members.some((each) => !each.resolved_at) ? "firing" : "resolved";
    const splitOff = orToast(async ({ target }) => {
      toast(rendered((await post(`ui/sessions/${session}/split`, { name, service })).html));
      target.dispatchEvent(new Event("pressed", { bubbles: true }));
    });
    return el(
      "details.alert",
      el(
        "summary",
        el("span.dot", { "data-state": state, "data-urgent": true, role: "img", "aria-label": say(state) }),
        el("span.clipped", name, " ", el("span.faint", service, members.length > 1 && ` ×${members.length}`)),
        icon("fold"),
      ),
      Boolean(told) && el("p", told),
      el(
        "div.labels",
        Object.entries(labels).map(([label, value]) => el("code", `${label}=${value}`)),
      ),
      el(
        "div.buttons",
        linkOut("a.button", annotations.runbook_url, icon("out"), say("runbook")),
        groups.size > 1 && el("button.button", { onclick: splitOff }, say("splitOff")),
      ),
    );
  }

  return panel("alerts", [...groups.values()].map(row));
}

export function timelinePanel(moments) {
  const row = ({ at, kind, text }) =>
    el(
      "li",
      { "data-kind": kind },
      el("time.faint", { datetime: at }, clock(at)),
      withLocalTimes(el("p", { title: text }, withCode(text)), at),
    );
  return panel("timeline", el("ol.timeline", moments.map(row)));
}

function panel(key, content) {
  return el("section.panel", el("h2.label", say(key)), content);
}
