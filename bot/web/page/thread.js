// Draws one item of a conversation.

import { card } from "./cards.js";
import { el, rendered } from "./dom.js";
import { callFold, withCitations } from "./evidence.js";
import { icon } from "./icons.js";
import { toast } from "./notices.js";
import { say } from "./words.js";

const KINDS = { question, answer, failure, working, card, call: callFold };

export function threadItem(session, item) {
  return KINDS[item.kind](session, item);
}

function question(_, { author, text }) {
  return el("div.question", author !== "web" && el("span.faint", author), el("p", text));
}

function answer(session, { text, html, status, draft }) {
  const footer = el("footer", Boolean(text) && copyButton(text), status && el("span.faint", status));
  return el("div.answer", { "data-growing": draft }, withCitations(session, rendered(html)), !draft && footer);
}

function failure(session, { text, html }) {
  const why = withCitations(session, html ? rendered(html) : el("p", text));
  return el("div.failure", { role: "alert" }, icon("alert"), why);
}

function working() {
  return el("p.working", say("thinking"));
}

function copyButton(markdown) {
  const copy = () =>
    navigator.clipboard.writeText(markdown).then(
      () => toast(say("copied")),
      () => toast(say("notCopied")),
    );
  const attributes = { "aria-label": say("copy"), title: say("copy"), onclick: copy };
  return isSecureContext && el("button.button.quiet.square", attributes, icon("copy"));
}
