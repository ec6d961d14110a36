// Tool calls that fold open to their results, and citations that open them from anywhere.

import { get } from "./api.js";
import { openDialog } from "./dialog.js";
import { el, linkOut } from "./dom.js";
import { icon } from "./icons.js";
import { say } from "./words.js";

const CITATION = /\b(E\d+)\b/;
const BRACKETED = /[[(【（](E\d+(?:[,，、] ?E\d+)*)[\])】）]/g;

// The ids that exist in the session on show. Anything else that looks like one, such as E11000, stays text.
let known = { session: null, ids: new Set() };

// A call is drawn anew when its answer ends, and must not snap shut on whoever is reading it.
const openFolds = new Map();

export function callFold(session, { tool, arguments: given, evidence, running, parent }) {
  const key = `${session}/${evidence?.id}`;
  const body = openFolds.get(key) ?? el("div.result");
  const state = running ? "running" : (evidence?.status ?? "unfinished");
  const summary = el(
    "summary",
    el("span.mark", { "data-state": state }, !running && icon(state === "error" || !evidence ? "close" : "check")),
    el("span.tool", tool),
    el("span.clipped.faint", given ? inBrief(given) : evidence?.summary),
    evidence && el("span.cite", evidence.id),
    icon("fold"),
    given && state === "error" && el("span.fault", evidence.summary),
  );

  async function toggle({ target }) {
    if (!target.open) openFolds.delete(key);
    if (!target.open || openFolds.has(key)) return;
    if (evidence) openFolds.set(key, body);
    const missing = () => [el("pre.query", given), el("p.faint", say(running ? "thinking" : "noResult"))];
    body.replaceChildren(...(evidence ? await resultOf(session, evidence.id) : missing()));
  }

  return el(
    "details.call",
    { open: openFolds.has(key), "data-nested": Boolean(parent), ontoggle: toggle },
    summary,
    body,
  );
}

export function citation(session, id) {
  return withCitations(session, el("span", `${id} `));
}

/** Turns each E3 in the running text into a citation, now or once `knowEvidence` says that it exists. */
export function withCitations(session, prose) {
  const exists = (id) => known.session === session && known.ids.has(id);
  const unbracket = (whole, ids) => (ids.match(/E\d+/g).every(exists) ? ids.match(/E\d+/g).join(" ") : whole);
  const [walker, texts] = [document.createTreeWalker(prose, NodeFilter.SHOW_TEXT), []];
  while (walker.nextNode()) texts.push(walker.currentNode);
  for (const text of texts.filter((each) => !each.parentElement.closest("a, code, button"))) {
    const pieces = text.data.replace(BRACKETED, unbracket).split(CITATION);
    if (pieces.some(exists))
      text.replaceWith(...pieces.map((each) => (exists(each) ? citeButton(session, each) : each)));
  }
  prose.normalize();
  prose.dataset.cites = session;
  return prose;
}

export function knowEvidence(session, ids) {
  if (known.session !== session) known = { session, ids: new Set() };
  if (ids.every((id) => known.ids.has(id))) return;
  for (const id of ids) known.ids.add(id);
  for (const prose of document.querySelectorAll("[data-cites]")) withCitations(prose.dataset.cites, prose);
}

function citeButton(session, id) {
  return el("button.cite", { title: say("showEvidence", { id }), onclick: () => showDialog(session, id) }, id);
}

async function showDialog(session, id) {
  const result = el("div.result", el("p.working", say("loading")));
  openDialog(`${say("evidence")} ${id}`, result);
  result.replaceChildren(...(await resultOf(session, id)));
}

async function resultOf(session, id) {
  try {
    const { query, text, detail, link } = await get(`ui/sessions/${session}/evidence/${id}`);
    const output = el("pre", { tabindex: 0 }, text);
    const showAll = el("button.button", say("showAll"));
    showAll.onclick = () => {
      output.textContent = detail;
      showAll.remove();
      output.focus();
    };
    const source = linkOut("a.button", link, icon("out"), say("openSource"));
    return [el("pre.query", query), output, el("div.buttons", source, Boolean(detail) && detail !== text && showAll)];
  } catch (error) {
    return [el("p.fault", error.message)];
  }
}

function inBrief(given) {
  try {
    return Object.values(JSON.parse(given))
      .map((value) => (typeof value === "string" ? value : JSON.stringify(value)))
      .join(" · ");
  } catch {
    return given; // a model's arguments need not be JSON
  }
}
