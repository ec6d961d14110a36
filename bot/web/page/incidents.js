// The list of incidents, and the form that opens one by hand.

import { get, post } from "./api.js";
import { el, rendered, showEach, withCode } from "./dom.js";
import { icon } from "./icons.js";
import { orToast, toast } from "./notices.js";
import { onOverview, overview, refreshOverview } from "./overview.js";
import { ago } from "./time.js";
import { say } from "./words.js";

const PAGE_SIZE = 50;

export function incidentsView(_, signal) {
  const known = new Map(); // all that have been listed, since new ones push others off the first page
  const list = el("ul.incidents");
  const none = el(
    "div.empty",
    { hidden: true },
    icon("check"),
    el("h2", say("quiet")),
    el("p.faint", withCode(say("quietWhy"))),
  );
  const older = el("button.button", { hidden: true, onclick: orToast(showOlder) }, say("older"));
  let exhausted = false;

  function show(incidents) {
    for (const incident of incidents) known.set(incident.id, incident);
    showEach(list, [...known.values()].sort((one, other) => other.id - one.id).map(withAge), incidentRow);
    [none.hidden, older.hidden] = [known.size > 0, exhausted || known.size < PAGE_SIZE];
  }

  function showNewest({ incidents }) {
    const oldest = incidents.length < PAGE_SIZE ? 0 : incidents.at(-1).id;
    for (const id of known.keys()) if (id >= oldest) known.delete(id); // it may have joined another since
    show(incidents);
  }

  async function showOlder() {
    const incidents = await get(`api/incidents?before=${Math.min(...known.keys())}`);
    exhausted = incidents.length < PAGE_SIZE;
    show(incidents);
  }

  onOverview(showNewest, signal);
  const page = el("div.page", el("header.heading", el("h1", say("incidents")), investigateForm()), list, none, older);
  return el("div.view", el("div.scroll", { tabindex: -1 }, page));
}

export function withAge(incident) {
  return { ...incident, age: ago(incident.started_at) };
}

export function incidentRow(incident) {
  const { id, title, summary, blames, feedback, fixed, age } = incident;
  return el(
    "li",
    el(
      "a.incident-row",
      { href: `#incident/${id}` },
      el(
        "span.title",
        el("strong.clipped", title),
        blames && feedback !== "wrong" && el("span.tag", blames),
        fixed && el("span.tag.good", say("fixHeld")),
      ),
      statePill(incident),
      el("span.summary", withCode(summary ?? say(incident.resolved_at ? "noReport" : "looking"))),
      el("span.faint", `#${id} · ${age}`),
    ),
  );
}

export function statePill({ state, urgent }) {
  return el("span.pill", { "data-state": state, "data-urgent": urgent }, el("span.dot"), say(state));
}

export function notFound() {
  const back = el("a.button", { href: "#incidents" }, say("incidents"));
  const words = [el("h1", say("notFound")), el("p.faint", say("notFoundWhy"))];
  return el("div.scroll", { tabindex: -1 }, el("div.empty", icon("search"), words, back));
}

function investigateForm() {
  const label = say("investigateWhat");
  const what = el("input", { required: true, maxlength: 300, placeholder: label, "aria-label": label });
  const button = el("button.button", icon("search"), say("investigate"));

  async function investigate(event) {
    event.preventDefault();
    const newest = overview.incidents[0]?.id ?? 0;
    button.disabled = true;
    try {
      const { html } = await post("ui/commands", { text: `investigate ${what.value}` });
      await refreshOverview();
      const opened = overview.incidents.find((each) => each.id > newest && each.state === "asked");
      if (opened) location.hash = `incident/${opened.id}`;
      else toast(rendered(html));
    } finally {
      button.disabled = false;
    }
  }

  return el("form.inline", { onsubmit: orToast(investigate) }, what, button);
}
