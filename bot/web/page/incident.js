// One incident, in the order that somebody just woken needs: the cause, the fix, the evidence, and then the talk.

import { get } from "./api.js";
import { Conversation } from "./conversation.js";
import { el, linkOut, showEach, showOne } from "./dom.js";
import { alertsPanel, suspectsPanel, timelinePanel } from "./facts.js";
import { icon } from "./icons.js";
import { notFound, statePill } from "./incidents.js";
import { poll } from "./poll.js";
import { evidencePanel, findingPanel } from "./report.js";
import { threadItem } from "./thread.js";
import { between, clock } from "./time.js";
import { say } from "./words.js";

const SECONDS = 1.5;
const NEAR_THE_END = 80; // pixels

export function incidentView(id, signal) {
  const [heading, finding, evidence, suspects, alerts, timeline] = Array.from({ length: 6 }, () => el("div.slot"));
  const [news, thread] = [el("div.thread"), el("div.thread")];
  const talk = el("section.talk", el("h2.label", say("conversation")), thread);
  const columns = el("div.columns", el("div.stack", finding, news, evidence), el("aside.stack", suspects, alerts, timeline), talk);
  const scroll = el("div.scroll", { tabindex: -1 }, el("div.page", heading, columns));
  const view = el("div.view.incident", { onpressed: () => [refresh(), conversation.refresh()] }, scroll);
  const toTheEnd = () => scroll.scrollTo(0, scroll.scrollHeight);
  const showMissing = () => view.replaceChildren(notFound());
  const ask = (text) => conversation.ask(text);
  let [incident, conversation, items] = [null, null, []];

  function draw() {
    const { session_id: session, report, round, joined, resolved_at: resolved } = incident;
    const following = conversation.busy && scroll.scrollHeight - scroll.scrollTop - scroll.clientHeight < NEAR_THE_END;
    const [reportCard, evidenceCard] = ["report", "evidence"].map((name) => items.find((item) => item.key === `${name}:${round}`));
    const rest = items.filter((item) => item.key !== "head" && item !== reportCard && item !== evidenceCard);
    const asked = rest.findIndex((item) => item.kind === "question");
    const talked = asked < 0 ? [] : rest.splice(asked);

    showOne(heading, headline(incident), (shown) => drawHeading(shown, ask));
    // Without its action, whose state changes while somebody may be reading or typing here.
    const shown = report && { ...report, action: null };
    showOne(finding, !joined && { report: shown, card: reportCard, resolved }, (each) => findingPanel(session, each));
    showEach(news, rest, (item) => threadItem(session, item));
    showOne(evidence, shown && { report: shown, card: evidenceCard }, (each) => evidencePanel(session, each));
    showOne(suspects, report?.suspects.length && report.suspects, suspectsPanel);
    showOne(alerts, incident.alerts.length && incident.alerts, (each) => alertsPanel(each, ask));
    showOne(timeline, incident.timeline.length && incident.timeline, timelinePanel);
    showEach(thread, talked, (item) => threadItem(session, item));
    if (following) toTheEnd();
  }

  function join(session) {
    const show = (newer) => {
      items = newer;
      draw();
    };
    const options = { exists: true, shared: true, placeholder: say("askAboutIt"), onAsk: toTheEnd, onMissing: showMissing };
    conversation = new Conversation({ session, signal, show, ...options });
    view.append(conversation.composer.element);
  }

  async function update() {
    try {
      incident = await get(`api/incidents/${encodeURIComponent(id)}`);
    } catch (error) {
      if (error.status !== 404) throw error;
      return showMissing();
    }
    if (!conversation) join(incident.session_id);
    draw();
  }

  const refresh = poll(update, SECONDS, signal);
  return view;
}

function headline({ report, alerts, timeline, ...rest }) {
  return rest;
}

function drawHeading(incident, ask) {
  const { id, title, severity, started_at: started, resolved_at: resolved, joined } = incident;
  const facts = [
    say("incident", { id }),
    severity,
    say("since", { time: clock(started, { zone: true }) }),
    resolved && say("lasted", { time: between(started, resolved) }),
  ];
  const buttons = el(
    "div.buttons",
    linkOut("a.button", incident.slack_url, icon("out"), say("inSlack")),
    linkOut("a.button", incident.source_url, icon("out"), say("alertSource")),
    el("button.button", { onclick: () => ask("postmortem") }, icon("document"), say("postmortem")),
  );
  return el(
    "header.heading",
    el(
      "div",
      el("div.title", el("h1", title), !joined && statePill(incident), incident.fixed && el("span.tag.good", say("fixHeld"))),
      el("p.faint", facts.filter(Boolean).join(" · ")),
      joined && el("p", el("a", { href: `#incident/${joined}` }, say("joined", { id: joined }))),
    ),
    buttons,
  );
}
