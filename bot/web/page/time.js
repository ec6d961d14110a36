// Times, in the reader's own zone and language.

import { locale } from "./words.js";

const UNITS = [
  ["day", 86400],
  ["hour", 3600],
  ["minute", 60],
  ["second", 1],
];

/** With the date, unless it is today. */
export function clock(at, { zone = false } = {}) {
  const moment = new Date(at);
  const date = moment.toDateString() === new Date().toDateString() ? {} : { month: "short", day: "numeric" };
  const time = { hour: "2-digit", minute: "2-digit", second: "2-digit", hourCycle: "h23" };
  return moment.toLocaleString(locale, { ...date, ...time, timeZoneName: zone ? "short" : undefined });
}

export function ago(at) {
  const seconds = (Date.now() - new Date(at)) / 1000;
  const [unit, count] = seconds < 60 ? ["second", 0] : inLargestUnit(seconds, 1);
  return new Intl.RelativeTimeFormat(locale, { numeric: "auto", style: "short" }).format(-count, unit);
}

export function between(start, end) {
  const [unit, count] = inLargestUnit((new Date(end) - new Date(start)) / 1000, 2);
  return count.toLocaleString(locale, { style: "unit", unit });
}

function inLargestUnit(seconds, atLeast) {
  const [unit, size] = UNITS.find(([, size]) => seconds >= atLeast * size) ?? UNITS.at(-1);
  return [unit, Math.max(0, Math.round(seconds / size))];
}
