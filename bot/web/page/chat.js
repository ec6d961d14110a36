// A chat: empty, with what is firing, until somebody asks.

import { Conversation } from "./conversation.js";
import { el, showEach, showOne, withCode } from "./dom.js";
import { incidentRow, withAge } from "./incident-row.js";
import { notFound } from "./incidents.js";
import { onOverview } from "./overview.js";
import { keepingUp, toTheQuestion } from "./scrolling.js";
import { threadItem } from "./thread.js";
import { say } from "./words.js";

const FIRING_SHOWN = 3;

export function chatView(id, signal) {
  const session = id ? encodeURIComponent(id) : newSessionId();
  const thread = el("div.thread");
  const greeting = welcome(suggest, signal);
  const scroll = el("div.scroll", { tabindex: -1 }, el("div.column", greeting, thread));

  function suggest(text) {
    conversation.composer.focus(); // the button is about to go
    conversation.ask(text);
  }

  function show(items) {
    greeting.hidden = items.length > 0;
    showEach(thread, items, (item) => threadItem(session, item));
  }

  const conversation = new Conversation({
    session,
    exists: Boolean(id),
    placeholder: say("askAnything"),
    signal,
    show: (items) => keepingUp(scroll, () => show(items)),
    onAsk: () => toTheQuestion(scroll),
    onBegin: () => signal.aborted || history.replaceState(null, "", `#chat/${session}`),
    onMissing: () => view.replaceChildren(notFound()),
  });
  greeting.hidden = Boolean(id);
  const view = el("div.view.chat", { onpressed: conversation.refresh }, scroll, conversation.composer.element);
  return view;
}

function welcome(ask, signal) {
  const [ideas, firing] = [el("div"), el("ul.incidents")];

  function drawIdeas({ hasModel }) {
    const texts = hasModel ? [say("tryFiring"), say("tryErrors"), "/pulse help"] : ["/pulse status", "/pulse help"];
    return el(
      "div",
      el("p.faint", withCode(say(hasModel ? "welcomeMore" : "noModel"))),
      el(
        "div.buttons",
        texts.map((text) => el("button.button", { onclick: () => ask(text) }, text)),
      ),
    );
  }

  onOverview(({ state, incidents }) => {
    showOne(ideas, { hasModel: state.has_model }, drawIdeas);
    showEach(
      firing,
      incidents
        .filter((each) => each.state === "firing")
        .slice(0, FIRING_SHOWN)
        .map(withAge),
      incidentRow,
    );
  }, signal);
  return el(
    "div.welcome",
    el("img", { src: "ui/assets/icon.svg", alt: "", width: 48, height: 48 }),
    el("h1", say("welcome")),
    ideas,
    el("section", el("h2.label", say("firingNow")), firing),
  );
}

function newSessionId() {
  const bytes = crypto.getRandomValues(new Uint8Array(16)); // `randomUUID` needs HTTPS
  return `web-${Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("")}`;
}
