// The bot writes its times in UTC. Here they become the reader's, except where they are somebody's exact words.

import { el } from "./dom.js";
import { clock, timeOfDay } from "./time.js";

const DAY = 86_400_000;
const CLOCK = String.raw`\d\d:\d\d:\d\d`;
const UTC = String.raw` UTC(?![\w+]|-\d)`;
const START_OF_A_RANGE = String.raw`(?= ?(?:[-–—~→至到]|to|and) ?${CLOCK}${UTC})`;
const DATE_IF_ANY = String.raw`(?<![\w:./=])(?:(?<day>\d{4}-\d\d-\d\d)[ T]|(?<![\d日] ))`;
const TIME = String.raw`${DATE_IF_ANY}(?<time>${CLOCK})(?:${UTC}|Z\b|${START_OF_A_RANGE})`;
// A quoted log line often has quotes of its own, so they are counted by how they stand, and not in pairs.
const OPENS = String.raw`(?<opens>[“「]|(?<![^\s=(\[{])"(?=[^\s.,;)]))`;
const TOKEN = new RegExp(`${TIME}|${OPENS}|(?<either>")|[”」]`, "g");

/** A time with no date is taken to be the one closest to `near`. */
export function withLocalTimes(root, near = Date.now()) {
  const [walker, texts] = [document.createTreeWalker(root, NodeFilter.SHOW_TEXT), []];
  while (walker.nextNode()) texts.push(walker.currentNode);
  let [block, depth] = [null, 0];
  for (const text of texts.filter((each) => !each.parentElement.closest("code, pre, blockquote, time"))) {
    const inside = text.parentElement.closest("p, li, dd, td, h1, summary");
    if (inside !== block) [block, depth] = [inside, 0];
    const pieces = [];
    let done = 0;
    for (const { 0: written, index, groups } of text.data.matchAll(TOKEN)) {
      if (!groups.time) depth = groups.opens || (groups.either && !depth) ? depth + 1 : Math.max(0, depth - 1);
      const local = groups.time && !depth && timeElement(written, groups, new Date(near));
      if (!local) continue;
      pieces.push(text.data.slice(done, index), local);
      done = index + written.length;
    }
    if (pieces.length) text.replaceWith(...pieces, text.data.slice(done));
  }
  return root;
}

function timeElement(written, { day, time }, near) {
  const given = Date.parse(`${day ?? near.toISOString().slice(0, 10)}T${time}Z`);
  if (Number.isNaN(given)) return null;
  const at = new Date(day ? given : given + Math.round((near - given) / DAY) * DAY);
  return el("time", { datetime: at.toISOString(), title: written }, day ? clock(at, { zone: true }) : timeOfDay(at));
}
