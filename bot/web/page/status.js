// How the bot itself stands, the pause switch, and the audit log.

import { get, post } from "./api.js";
import { el, rendered, showEach, showOne, withCode } from "./dom.js";
import { orToast } from "./notices.js";
import { onOverview, overview, refreshOverview } from "./overview.js";
import { poll } from "./poll.js";
import { clock } from "./time.js";
import { knows, locale, say } from "./words.js";

const SECONDS = 3;
const MARKS = { ok: ["ok", "✓"], warning: ["firing", "!"], failed: ["error", "✕"] };

export async function setPaused(paused) {
  await post("ui/commands", { text: paused ? "pause" : "resume" });
  await refreshOverview();
}

export function statusView(_, signal) {
  const [toggle, counts, checks, tally] = [el("div"), el("ul.counts"), el("ul.checks"), el("section.panel")];
  const [checked, noModel] = [el("p.faint", say("checking")), el("p.faint", { hidden: true }, say("withoutModel"))];
  const noSources = el("p.faint", { hidden: true }, say("noSources"));
  const [rows, none] = [el("tbody"), el("p.faint", { hidden: true }, say("noAudit"))];
  const headings = ["when", "what", "inIncident", "who", "detail"].map((key) => el("th", say(key)));
  const table = el("table.audit", { hidden: true }, el("thead", el("tr", headings)), rows);

  async function update() {
    const { checked_at: at, sources, model, counts: numbers, incidents } = await get("ui/status");
    const hasModel = Boolean(overview.state?.has_model);
    const shown = ["incidents", "jobs", "posts", "notes", ...(hasModel ? ["used"] : [])];
    showEach(counts, shown.map((name) => ({ name, count: numbers[name], most: numbers.most })), countTile);
    showEach(checks, [...(model ? [{ ...model, name: say("model", model) }] : []), ...sources], checkRow);
    checked.textContent = at ? say("checkedAt", { time: clock(at) }) : say("checking");
    [noModel.hidden, noSources.hidden] = [!at || Boolean(model), !at || sources.length > 0];
    showOne(tally, incidents, rendered);
  }

  async function updateAudit() {
    const entries = await get("ui/audit");
    [table.hidden, none.hidden] = [!entries.length, entries.length > 0];
    showEach(rows, entries, auditRow);
  }

  onOverview(({ state }) => showOne(toggle, { paused: Boolean(state.paused_by) }, pauseButton), signal);
  poll(update, SECONDS, signal);
  poll(updateAudit, SECONDS, signal);
  const health = el("section.panel", el("div.heading", el("h2.label", say("health")), checked), checks, noSources, noModel);
  const page = el(
    "div.page",
    el("header.heading", el("h1", say("status")), toggle),
    counts,
    el("div.pair", health, tally),
    el("section.panel", el("h2.label", say("audit")), none, table),
  );
  return el("div.view", el("div.scroll", { tabindex: -1 }, page));
}

function pauseButton({ paused }) {
  return el("button.button", { onclick: orToast(() => setPaused(!paused)) }, say(paused ? "resume" : "pause"));
}

function countTile({ name, count, most }) {
  const label = say(`count_${name}`, { most: most.toLocaleString(locale) });
  return el("li.panel", el("strong", count.toLocaleString(locale)), el("span.faint", label));
}

function checkRow({ name, state, detail, remedy }) {
  const [tone, sign] = MARKS[state];
  return el(
    "li",
    el("span.health", { "data-state": tone, role: "img", "aria-label": say(`check_${state}`) }, sign),
    el("div", el("strong", name), el("p.faint", withCode([detail, state !== "ok" && remedy].filter(Boolean).join(" · ")))),
  );
}

function auditRow({ at, event, action, actor, detail, incident }) {
  const what = knows(`audit_${event}`) ? say(`audit_${event}`) : event.replaceAll("_", " ");
  return el(
    "tr",
    el("td", el("time", { datetime: at }, clock(at))),
    el("td", el("strong", what), " ", action && el("code", action)),
    el("td.about", incident && el("a", { href: `#incident/${incident.id}` }, `#${incident.id} ${incident.title}`)),
    el("td", actor),
    el("td.detail", detail),
  );
}
