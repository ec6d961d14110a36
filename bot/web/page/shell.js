// What surrounds every view: the sidebar, which is a drawer on a phone, and the banners.

import { post } from "./api.js";
import { chatsSection } from "./chats.js";
import { el, showEach, showOne } from "./dom.js";
import { forgetDrafts } from "./drafts.js";
import { icon } from "./icons.js";
import { stateDot, titleOf } from "./incident-row.js";
import { orToast, troubleBanner } from "./notices.js";
import { onOverview, overview } from "./overview.js";
import { setPaused } from "./status.js";
import { say, switchLanguage } from "./words.js";

export function shell(main, signal) {
  const [count, incidents] = [el("span.count"), el("ul")];
  const more = el("a.place.faint", { href: "#incidents?state=open", hidden: true });
  const paused = el("div");
  const signOut = el("button.button.quiet", { hidden: true, onclick: orToast(leave) }, say("signOut"));
  const menu = el(
    "button.button.quiet.square",
    { "aria-label": say("menu"), onclick: () => setDrawer(true) },
    icon("menu"),
  );
  const sidebar = el(
    "nav.sidebar",
    { onclick: (event) => event.target.closest("a") && setDrawer(false) },
    brand(),
    el("a.place", { href: "#chat" }, icon("plus"), say("newChat")),
    el("a.place", { href: "#incidents" }, icon("alert"), say("incidents"), count),
    el("a.place", { href: "#status" }, icon("pulse"), say("status")),
    el("div.lists", el("section", el("h2", say("incidents")), incidents, more), chatsSection(markCurrent, signal)),
    el("footer", el("button.button.quiet", { onclick: switchLanguage }, say("otherLanguage")), signOut),
  );
  const stage = el("div.stage", el("header.top", menu, brand()), troubleBanner, paused, main);
  const skip = el("button.button.skip", { onclick: () => main.querySelector(".scroll").focus() }, say("skip"));
  const root = el("div.shell", skip, sidebar, el("div.scrim", { onclick: () => setDrawer(false) }), stage);

  function setDrawer(open) {
    if (open === root.classList.contains("drawer-open")) return;
    root.classList.toggle("drawer-open", open);
    stage.inert = open;
    (open ? sidebar.querySelector("a") : menu).focus();
  }

  function markCurrent() {
    for (const link of document.querySelectorAll(".sidebar .place")) {
      link.ariaCurrent = link.hash === (location.hash.split("?")[0] || "#chat") ? "page" : null;
    }
  }

  function show() {
    const { open, firing, incidents: listed } = overview;
    count.textContent = firing || "";
    document.title = firing ? `(${firing}) PulseAgent` : "PulseAgent";
    signOut.hidden = !overview.state.has_token;
    [more.hidden, more.textContent] = [open <= listed.length, say("moreOpen", { count: open - listed.length })];
    showEach(incidents, listed, incidentLink);
    showOne(paused, overview.state.paused_by, pausedBanner);
    markCurrent();
  }

  onOverview(show, signal);
  addEventListener("hashchange", markCurrent, { signal });
  addEventListener("popstate", () => setDrawer(false), { signal });
  addEventListener("keydown", (event) => event.key === "Escape" && setDrawer(false), { signal });
  matchMedia("(max-width: 800px)").addEventListener("change", () => setDrawer(false), { signal });
  return root;
}

function brand() {
  return el("a.brand", { href: "#chat" }, el("img", { src: "ui/assets/icon.svg", alt: "" }), "PulseAgent");
}

function incidentLink(incident) {
  const { id, services, kind, waits_for_approval: waits } = incident;
  const name = el("span.clipped", titleOf(incident), " ", el("span.faint", kind !== "flood" && services[0]));
  const mark = waits ? el("span.tag.waits", { title: say("waiting") }, `#${id}`) : el("span.faint", `#${id}`);
  return el("li", el("a.place", { href: `#incident/${id}` }, stateDot(incident), name, mark));
}

function pausedBanner(who) {
  const resume = el("button.button", { onclick: orToast(() => setPaused(false)) }, say("resume"));
  return el("p.banner", say("paused", { who }), resume);
}

async function leave() {
  await post("ui/sign-out");
  forgetDrafts();
  location.reload();
}
