// The list of incidents: those that are open, and then those that are over.

import { get, post } from "./api.js";
import { openDialog } from "./dialog.js";
import { el, showEach, showOne, withCode } from "./dom.js";
import { asQuery, filtersForm, filtersInAddress } from "./filters.js";
import { icon } from "./icons.js";
import { incidentRow, withAge } from "./incident-row.js";
import { poll } from "./poll.js";
import { say } from "./words.js";

const SECONDS = 3;
const PAGE_SIZE = 50;
const MOST_ROWS = 450; // in one group, since all are read again to keep them fresh. The next are a page of their own
const REST_SECONDS = 0.2;

export function incidentsView(_, signal) {
  let place = history.state?.place; // where the reader was, if they have come Back
  let sizes = place?.sizes ?? {};
  let resting;
  const [groups, notice] = [el("div.stack"), el("div.slot")];
  const drawn = new Map();

  async function update() {
    const [address, filters] = [location.hash, filtersInAddress()];
    const states = filters.get("state") ? [filters.get("state")] : ["open", "over"];
    const read = (state) => {
      const query = asQuery(filters);
      query.set("state", state);
      query.set("limit", sizeOf(state) + 1);
      return get(`api/incidents?${query}`);
    };
    let [found, why] = [[], null];
    try {
      found = await Promise.all(states.map(read));
    } catch (error) {
      if (error.status !== 400) throw error;
      why = error.message;
    }
    if (address !== location.hash) return;
    const filled = states.filter((_, index) => found[index]?.length);
    showEach(groups, filled, (state) => groupOf(state).section);
    for (const state of filled) fill(state, found[states.indexOf(state)]);
    showOne(notice, !filled.length && { isFiltered: filters.size > 0, why }, nothing);
    if (place) scroll.scrollTop = place.top;
    place = null;
  }

  function sizeOf(state) {
    return sizes[state] ?? PAGE_SIZE;
  }

  function groupOf(state) {
    if (!drawn.has(state)) {
      const [list, more] = [el("ul.incidents"), el("div.slot.more")];
      drawn.set(state, { list, more, section: el("section.group", el("h2.label", say(state)), list, more) });
    }
    return drawn.get(state);
  }

  function fill(state, found) {
    const [{ list, more }, rows] = [groupOf(state), found.slice(0, sizeOf(state))];
    const waitingFirst = rows.toSorted((one, other) => other.waits_for_approval - one.waits_for_approval);
    showEach(list, waitingFirst.map(withAge), incidentRow);
    const next = filtersInAddress();
    next.set("state", state);
    next.set("before", rows.at(-1).id);
    const older = found.length > rows.length && { href: rows.length >= MOST_ROWS && `#incidents?${next}` };
    showOne(more, older, ({ href }) =>
      href ? el("a.button", { href }, say("older")) : el("button.button", { onclick: () => grow(state) }, say("older")),
    );
  }

  function grow(state) {
    sizes = { ...sizes, [state]: Math.min(MOST_ROWS, sizeOf(state) + PAGE_SIZE) };
    refresh();
  }

  function keepPlace() {
    if (!signal.aborted && !place) history.replaceState({ place: { sizes, top: scroll.scrollTop } }, "");
  }

  function onscroll() {
    clearTimeout(resting);
    resting = setTimeout(keepPlace, REST_SECONDS * 1000);
  }

  function search() {
    sizes = {};
    refresh();
  }

  const begin = el("button.button", { onclick: askWhat }, icon("plus"), say("newInvestigation"));
  const heading = el("header.heading", el("h1", say("incidents")), begin);
  const page = el("div.page", heading, filtersForm(search, signal), groups, notice);
  const scroll = el("div.scroll", { tabindex: -1, onscroll, onclick: keepPlace }, page);
  const refresh = poll(update, SECONDS, signal);
  return el("div.view", scroll);
}

export function notFound() {
  const back = el("a.button", { href: "#incidents" }, say("incidents"));
  const words = [el("h1", say("notFound")), el("p.faint", say("notFoundWhy"))];
  return el("div.scroll", { tabindex: -1 }, el("div.empty", icon("search"), words, back));
}

function nothing({ isFiltered, why }) {
  return isFiltered
    ? el("div.empty", icon("search"), el("h2", say("noMatch")), el("p.faint", why ?? say("noMatchWhy")))
    : el("div.empty", icon("check"), el("h2", say("quiet")), el("p.faint", withCode(say("quietWhy"))));
}

function askWhat() {
  const what = el("input", { required: true, maxlength: 300, pattern: ".*\\S.*" });
  const [button, fault] = [el("button.button.primary", say("investigate")), el("p.fault", { role: "alert" })];

  async function investigate(event) {
    event.preventDefault();
    button.disabled = true;
    try {
      location.hash = `incident/${(await post("ui/incidents", { what: what.value })).id}`;
    } catch (error) {
      fault.textContent = error.message;
      button.disabled = false;
    }
  }

  const label = el("label.field", say("investigateWhat"), what);
  const form = el("form.asking", { onsubmit: investigate }, el("p.faint", say("investigateWhy")), label, fault, button);
  openDialog(say("newInvestigation"), form).classList.add("narrow");
  what.focus();
}
