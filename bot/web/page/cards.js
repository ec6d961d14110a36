// The bot's own cards, and their buttons.

import { post } from "./api.js";
import { openDialog } from "./dialog.js";
import { el, rendered, withCode } from "./dom.js";
import { withCitations } from "./evidence.js";
import { icon } from "./icons.js";
import { withLocalTimes } from "./local-times.js";
import { orToast, toast } from "./notices.js";
import { say } from "./words.js";

export function waitsForApproval({ buttons = [], barred = {} }) {
  return "approve" in barred || buttons.some((button) => button.action === "approve");
}

export function card(session, item) {
  return el(
    "article.panel.card",
    { "data-waiting": waitsForApproval(item), "data-verdict": /^(verdict|failed):/.test(item.key) },
    inFull(session, item.html, item.at),
    chart(session, item),
    cardFooter(session, item),
  );
}

/** A report that has been replaced, or the list of evidence that came with an earlier release's. */
export function foldedCard(session, item) {
  const [name, round] = item.key.split(":");
  const title = say(name === "report" ? "earlierReport" : "evidenceOf", { round });
  return el("details.folded", el("summary.faint", icon("fold"), title), card(session, item));
}

function inFull(session, html, at) {
  return withLocalTimes(withCitations(session, rendered(html)), at);
}

export function chart(session, item) {
  if (!item.image) return null;
  const src = `ui/sessions/${session}/charts/${encodeURIComponent(item.key)}`;
  const link = el(
    "a.chart",
    { href: src, target: "_blank" },
    el("img", { src, alt: say("chart"), onerror: () => link.remove() }),
  );
  return link;
}

/** After a press, a `pressed` event bubbles up from it. */
export function cardFooter(session, { key, at, status, buttons, barred }) {
  const onlyOthers = whoMay(barred);
  if (!status && !buttons.length && !onlyOthers) return null;
  const row = el("fieldset.buttons", buttons.map(drawButton));
  const footer = el("footer.card-footer", row, status && withLocalTimes(el("p.faint", status), at), onlyOthers);

  const press = orToast(async (action, answer = "") => {
    row.disabled = true;
    try {
      const { html } = await post(`ui/sessions/${session}/press`, { card: key, action, answer });
      if (html) toast(rendered(html));
    } finally {
      row.disabled = false;
      footer.dispatchEvent(new Event("pressed", { bubbles: true }));
    }
  });

  function drawButton(button) {
    const { label, style, opens, asks, action } = button;
    const open = () => openDialog(label, el("div.opened", inFull(session, opens, at)));
    return el(`button.button.${style}`, { onclick: () => (opens ? open() : asks ? ask(button) : press(action)) }, label);
  }

  function ask({ action, asks }) {
    const [answer, before] = [
      el("input", { "aria-label": asks, placeholder: asks, maxlength: 300 }),
      [...row.children],
    ];
    const putBack = () => {
      row.replaceChildren(...before);
      before.at(-1).focus();
    };
    const submit = (event) => {
      event.preventDefault();
      putBack();
      press(action, answer.value);
    };
    const cancel = el("button.button.quiet", { type: "button", onclick: putBack }, say("cancel"));
    row.replaceChildren(
      el("form.inline", { onsubmit: submit }, answer, el("button.button.primary", say("send")), cancel),
    );
    answer.focus();
  }

  return footer;
}

function whoMay({ silence, ...onAProposal }) {
  const people = silence ?? Object.values(onAProposal)[0];
  return people && el("p.only", withCode(say(silence ? "onlySilencers" : "onlyApprovers", { who: people.join(", ") })));
}
