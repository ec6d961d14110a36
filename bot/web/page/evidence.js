// Tool calls that fold open to their results, and citations that open them from anywhere.

import { get } from "./api.js";
import { el, linkOut } from "./dom.js";
import { icon } from "./icons.js";
import { orToast } from "./notices.js";
import { say } from "./words.js";

const CITATION = /\b(E\d{1,6})\b/;
const BRACKETED = /[[(](E\d+(?:, ?E\d+)*)[\])]/g;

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
  return el("button.cite", { title: say("showEvidence", { id }), onclick: orToast(() => showDialog(session, id)) }, id);
}

/** Turns each E3 in the running text into a citation. */
export function withCitations(session, prose) {
  const [walker, texts] = [document.createTreeWalker(prose, NodeFilter.SHOW_TEXT), []];
  while (walker.nextNode()) texts.push(walker.currentNode);
  for (const text of texts.filter((each) => CITATION.test(each.data) && !each.parentElement.closest("a, code"))) {
    const pieces = text.data.replace(BRACKETED, (_, ids) => ids.replace(/, ?/g, " ")).split(CITATION);
    text.replaceWith(...pieces.map((piece, index) => (index % 2 ? citation(session, piece) : piece)));
  }
  return prose;
}

async function showDialog(session, id) {
  const close = el(
    "button.button.quiet.square",
    { "aria-label": say("close"), onclick: () => dialog.close() },
    icon("close"),
  );
  const dialog = el(
    "dialog",
    { "aria-label": `${say("evidence")} ${id}`, onclose: () => dialog.remove() },
    el("header", el("h2", `${say("evidence")} ${id}`), close),
    el("div.result", await resultOf(session, id)),
  );
  dialog.onclick = (event) => event.target === dialog && dialog.close(); // on the backdrop
  document.body.append(dialog);
  dialog.showModal();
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
