// What every view may want to know: the server's state, the open incidents and the chats.

import { get } from "./api.js";
import { poll } from "./poll.js";

const SECONDS = 3;
const changes = new EventTarget();

export const overview = { state: null, open: 0, firing: 0, incidents: [], chats: [] };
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
  const [standing, chats] = await Promise.all([get("ui/open"), get("ui/sessions")]);
  Object.assign(overview, { state, ...standing, chats });
  changes.dispatchEvent(new Event("update"));
}
