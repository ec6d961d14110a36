// What every view may want to know: the server's state, the newest incidents and the chats.

import { get } from "./api.js";
import { poll } from "./poll.js";

const SECONDS = 3;
const changes = new EventTarget();

export const overview = { state: null, incidents: [], chats: [] };
export let refreshOverview;

export function followOverview(signal) {
  refreshOverview = poll(update, SECONDS, signal);
}

/** Calls `show` now, if there is anything to show, and after each update. */
export function onOverview(show, signal) {
  changes.addEventListener("update", () => show(overview), { signal });
  if (overview.state) show(overview);
}

async function update() {
  const state = await get("ui/state");
  const [incidents, chats] = await Promise.all([get("api/incidents"), get("ui/sessions")]);
  Object.assign(overview, { state, incidents, chats });
  changes.dispatchEvent(new Event("update"));
}
