// Times, in the reader's own zone and language.

import { locale } from "./words.js";

const TO_THE_SECOND = { hour: "2-digit", minute: "2-digit", second: "2-digit", hourCycle: "h23" };
const UNITS = [
  ["day", 86400],
  ["hour", 3600],
  ["minute", 60],
  ["second", 1],
];

/** With the date, unless it is today. */
export function clock(at, { zone = false } = {}) {
  const moment = new Date(at);
  const isToday = moment.toDateString() === new Date().toDateString();
  const date = isToday ? {} : { year: yearOf(moment), month: "short", day: "numeric" };
  const time = moment.toLocaleString(locale, { ...date, ...TO_THE_SECOND });
  return zone ? `${time} ${zoneAt(moment)}` : time;
}

export function timeOfDay(at) {
  return `${new Date(at).toLocaleTimeString(locale, TO_THE_SECOND)} ${zoneAt(new Date(at))}`;
}

/** With the year, unless it is this one. */
export function dayAndMinute(at) {
  const day = { year: yearOf(new Date(at)), month: "short", day: "numeric" };
  return new Date(at).toLocaleString(locale, { ...day, ...TO_THE_SECOND, second: undefined });
}

export function ago(at) {
  const seconds = (Date.now() - new Date(at)) / 1000;
  const [unit, count] = seconds < 60 ? ["second", 0] : inLargestUnit(seconds);
  return new Intl.RelativeTimeFormat(locale, { numeric: "auto", style: "short" }).format(-count, unit);
}

function zoneAt(moment) {
  const parts = new Intl.DateTimeFormat(locale, { timeZoneName: "short" }).formatToParts(moment);
  return parts.find((part) => part.type === "timeZoneName").value;
}

function yearOf(moment) {
  return moment.getFullYear() === new Date().getFullYear() ? undefined : "numeric";
}

function inLargestUnit(seconds) {
  const [unit, size] = UNITS.find(([, size]) => seconds >= size) ?? UNITS.at(-1);
  return [unit, Math.max(0, Math.round(seconds / size))];
}
