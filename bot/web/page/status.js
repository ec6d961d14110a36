// How the bot itself stands, the pause switch, and the audit log.

import { get, post } from "./api.js";
import { el, rendered, showEach, showOne } from "./dom.js";
import { orToast } from "./notices.js";
import { onOverview, refreshOverview } from "./overview.js";
import { poll } from "./poll.js";
import { clock } from "./time.js";
import { say } from "./words.js";

const AUDIT_SECONDS = 3;

export async function setPaused(paused) {
  await post("ui/commands", { text: paused ? "pause" : "resume" });
  await refreshOverview();
}

export function statusView(_, signal) {
  const [health, tally] = [el("section.panel", el("p.working", say("checking"))), el("section.panel")];
  const [rows, none] = [el("tbody"), el("p.faint", { hidden: true }, say("noAudit"))];
  const headings = ["when", "what", "who", "detail"].map((key) => el("th", say(key)));
  const table = el("table.audit", { hidden: true }, el("thead", el("tr", headings)), rows);
  const toggle = el("div");

  const fill = orToast(async (panel, text) =>
    panel.replaceChildren(rendered((await post("ui/commands", { text })).html)),
  );

  function drawToggle({ paused }) {
    fill(health, "status"); // it tries every source, so it is asked only at first and when the pause changes
    return el("button.button", { onclick: orToast(() => setPaused(!paused)) }, say(paused ? "resume" : "pause"));
  }

  async function updateAudit() {
    const entries = await get("ui/audit");
    [table.hidden, none.hidden] = [!entries.length, entries.length > 0];
    showEach(rows, entries, auditRow);
  }

  fill(tally, "incidents");
  onOverview(({ state }) => showOne(toggle, { paused: Boolean(state.paused_by) }, drawToggle), signal);
  poll(updateAudit, AUDIT_SECONDS, signal);
  const page = el(
    "div.page",
    el("header.heading", el("h1", say("status")), toggle),
    el("div.pair", health, tally),
    el("section.panel", el("h2.label", say("audit")), none, table),
  );
  return el("div.view", el("div.scroll", { tabindex: -1 }, page));
}

function auditRow({ at, event, action, actor, detail }) {
  return el(
    "tr",
    el("td", el("time", { datetime: at }, clock(at))),
    el("td", el("strong", event.replaceAll("_", " ")), " ", action && el("code", action)),
    el("td", actor),
    el("td.detail", detail),
  );
}
