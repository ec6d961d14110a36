// Keeps things up to date. Asking again works through any proxy and with any replica, and needs no reconnecting.

import { Refused } from "./api.js";
import { showTrouble } from "./notices.js";

const HIDDEN_SECONDS = 30;

/** Calls `update` now and then until `signal` aborts. Returns a function that calls it at once. */
export function poll(update, seconds, signal) {
  let timer;
  let last = Promise.resolve();

  async function attempt() {
    clearTimeout(timer);
    if (signal.aborted) return;
    try {
      await update();
      showTrouble(update, null);
    } catch (error) {
      if (!(error instanceof Refused)) reportError(error);
      if (!signal.aborted) showTrouble(update, error);
    }
    timer = setTimeout(refresh, 1000 * (document.hidden ? HIDDEN_SECONDS : seconds));
  }

  // One at a time, so that a slow reply never overwrites a newer one.
  function refresh() {
    return (last = last.then(attempt));
  }

  document.addEventListener("visibilitychange", () => document.hidden || refresh(), { signal });
  signal.addEventListener("abort", () => showTrouble(update, null));
  refresh();
  return refresh;
}
