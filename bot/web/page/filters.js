// The search box and the filters over the list of incidents. The address holds what they say.

import { get } from "./api.js";
import { el } from "./dom.js";
import { icon } from "./icons.js";
import { orToast } from "./notices.js";
import { say } from "./words.js";

const TYPING_SECONDS = 0.25;
const STATES = ["open", "waiting", "firing", "over", "resolved", "asked"];
const KINDS = { alert: "kindAlert", asked: "asked", split: "kindSplit", flood: "kindFlood" };

export function filtersInAddress() {
  return new URLSearchParams(location.hash.split("?").slice(1).join("?"));
}

/** For the API. The address has days, which begin and end in the reader's zone. */
export function asQuery(filters) {
  const query = new URLSearchParams(filters);
  for (const [name, days] of Object.entries({ since: 0, until: 1 })) {
    const midnight = new Date(`${filters.get(name)}T00:00`);
    if (Number.isNaN(midnight.setDate(midnight.getDate() + days))) continue;
    query.set(name, midnight.toISOString());
  }
  return query;
}

/** `onChange` is called once the address has been rewritten, which adds no step to Back. */
export function filtersForm(onChange, signal) {
  const filters = filtersInAddress();
  const field = (name, label, control) => el("label.field", el("span.faint", say(label)), named(name, control));
  const named = (name, control) => Object.assign(control, { name, value: filters.get(name) ?? "" });
  const [services, faults] = [choices("service", []), choices("fault", [])];
  const words = el("input", { type: "search", maxlength: 200, placeholder: say("search"), "aria-label": say("search") });
  const clear = el("button.button.quiet", { type: "button", hidden: !filters.size, onclick: reset }, say("clear"));
  const fields = el(
    "div.fields",
    field("service", "service", services),
    field("fault", "fault", faults),
    field("kind", "kind", choices("kind", Object.entries(KINDS).map(([kind, key]) => [kind, say(key)]))),
    field("state", "state", choices("state", STATES.map((state) => [state, say(state)]))),
    field("since", "from", el("input", { type: "date" })),
    field("until", "to", el("input", { type: "date" })),
  );
  const isNarrowed = [...filters.keys()].some((name) => name !== "q");
  const fold = el("button.button.fold", { type: "button", "aria-expanded": String(isNarrowed) }, say("filters"));
  fold.onclick = () => (fold.ariaExpanded = String(fold.ariaExpanded !== "true"));
  const form = el(
    "form.filters",
    { role: "search", oninput: soon, onsubmit: (event) => [event.preventDefault(), apply()] },
    el("div.search", icon("search"), named("q", words), clear, fold),
    fields,
  );
  let timer;

  /** The address may name a value that the server no longer lists. */
  function choices(name, options, select = el("select"), chosen = filters.get(name)) {
    const all = new Map([["", say("any")], ...(chosen ? [[chosen, chosen]] : []), ...options]);
    select.replaceChildren(...[...all].map(([value, label]) => el("option", { value }, label)));
    select.value = chosen ?? "";
    return select;
  }

  function soon({ target }) {
    clearTimeout(timer);
    timer = setTimeout(apply, target === words ? TYPING_SECONDS * 1000 : 0);
  }

  function apply() {
    if (signal.aborted) return;
    const chosen = new URLSearchParams([...new FormData(form)].filter(([, value]) => value.trim()));
    clear.hidden = !chosen.size;
    history.replaceState(null, "", chosen.size ? `#incidents?${chosen}` : "#incidents");
    onChange();
  }

  function reset() {
    for (const control of form.querySelectorAll("[name]")) control.value = "";
    words.focus();
    apply();
  }

  orToast(async () => {
    const known = await get("ui/filters");
    const families = known.faults.map((fault) => fault.split(".")[0]);
    const pairs = (values) => [...new Set(values)].sort().map((value) => [value, value]);
    choices("service", pairs(known.services), services, services.value);
    choices("fault", pairs([...families, ...known.faults]), faults, faults.value);
  })();
  return form;
}
