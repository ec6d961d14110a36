// The bot's own cards, and their buttons.

import { post } from "./api.js";
import { el, rendered } from "./dom.js";
import { withCitations } from "./evidence.js";
import { orToast, toast } from "./notices.js";
import { say } from "./words.js";

export function waitsForApproval({ buttons = [] }) {
  return buttons.some((button) => button.action === "approve");
}

export function card(session, item) {
  return el(
    "article.panel.card",
    { "data-waiting": waitsForApproval(item) },
    withCitations(session, rendered(item.html)),
    chart(session, item),
    cardFooter(session, item),
  );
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
export function cardFooter(session, { key, status, buttons }) {
  if (!status && !buttons.length) return null;
  const row = el("fieldset.buttons", buttons.map(drawButton));
  const footer = el("footer.card-footer", row, status && el("p.faint", status));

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
    return el(
      `button.button.${button.style}`,
      { onclick: () => (button.asks ? ask(button) : press(button.action)) },
      button.label,
    );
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
