// Starts the page, and shows the view that the address names.

import { chatView } from "./chat.js";
import { el } from "./dom.js";
import { incidentView } from "./incident.js";
import { incidentsView } from "./incidents.js";
import { toasts } from "./notices.js";
import { followOverview } from "./overview.js";
import { shell } from "./shell.js";
import { signInView } from "./sign-in.js";
import { statusView } from "./status.js";
import { language } from "./words.js";

// Each takes the id in the address, and a signal that aborts when the reader leaves it.
const VIEWS = new Map([
  ["chat", chatView],
  ["incident", incidentView],
  ["incidents", incidentsView],
  ["status", statusView],
]);

const signedIn = new AbortController();
const main = el("main");
let visit = new AbortController();

function showView() {
  const [name, id] = location.hash.slice(1).split("?")[0].split("/");
  visit.abort();
  visit = new AbortController();
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  main.replaceChildren((VIEWS.get(name) ?? chatView)(id, visit.signal));
  const first = matchMedia("(hover: hover)").matches && main.querySelector(".chat textarea");
  (first || main.querySelector(".scroll")).focus({ preventScroll: true });
}

function askForToken() {
  signedIn.abort();
  visit.abort();
  document.body.replaceChildren(signInView());
  document.querySelector("input").focus();
}

document.documentElement.lang = language;
addEventListener("signed-out", askForToken, { once: true });
addEventListener("hashchange", showView, { signal: signedIn.signal });
followOverview(signedIn.signal);
document.body.replaceChildren(shell(main, signedIn.signal), toasts);
showView();
