// A dialog over the view. Escape, its button, the backdrop and leaving the view all close it.

import { el } from "./dom.js";
import { icon } from "./icons.js";
import { say } from "./words.js";

export function openDialog(title, content) {
  const close = () => dialog.close();
  const dialog = el(
    "dialog",
    { "aria-label": title },
    el(
      "header",
      el("h2", title),
      el("button.button.quiet.square", { "aria-label": say("close"), onclick: close }, icon("close")),
    ),
    content,
  );
  // On the backdrop, but not by the second half of the double click that opened it.
  dialog.addEventListener("click", (event) => event.target === dialog && event.detail < 2 && close());
  dialog.onclose = () => dialog.remove();
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}
