// What the page says outside any view: a passing toast, and a banner while it is out of date.

import { el, showOne } from "./dom.js";
import { say } from "./words.js";

const TOAST_SECONDS = 8;

export const toasts = el("div.toasts", { role: "status" });
export const troubleBanner = el("div", { role: "alert" });

const troubles = new Map();

export function toast(content) {
  const shown = el("div.toast", { onclick: () => shown.remove() }, content);
  toasts.append(shown);
  setTimeout(() => shown.remove(), TOAST_SECONDS * 1000);
}

/** Wraps an event handler, so that a person is told if it fails. */
export function orToast(handler) {
  return (...values) => handler(...values).catch((error) => toast(error.message));
}

export function showTrouble(source, error) {
  if (error) troubles.set(source, error.message);
  else troubles.delete(source);
  showOne(troubleBanner, [...troubles.values()][0], (why) => el("p.banner.bad", say("stale", { why })));
}
