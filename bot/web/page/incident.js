// One incident, in the order that somebody just woken needs: the cause, the fix, the evidence, and then the talk.

import { get } from "./api.js";
import { waitsForApproval } from "./cards.js";
import { Conversation } from "./conversation.js";
import { el, linkOut, showEach, showOne } from "./dom.js";
import { alertsPanel, metricsPanel, suspectsPanel, timelinePanel } from "./facts.js";
import { icon } from "./icons.js";
import { notFound, statePill } from "./incidents.js";
import { poll } from "./poll.js";
import { evidencePanel, findingPanel } from "./report.js";
import { keepingUp, toTheQuestion } from "./scrolling.js";
import { threadItem } from "./thread.js";
import { between, clock } from "./time.js";
import { say } from "./words.js";

const SECONDS = 1.5;

export function incidentView(id, signal) {
  const [heading, finding, evidence, suspects, metrics, alerts, timeline] = Array.from({ length: 7 }, () =>
    el("div.slot"),
  );
  const [news, thread] = [el("div.thread"), el("div.thread")];
  const talk = el("section.talk", el("h2.label", say("conversation")), thread);
  const facts = el("aside.stack", suspects, metrics, alerts, timeline);
  const columns = el("div.columns", el("div.stack", finding, news, evidence), facts, talk);
  const scroll = el("div.scroll", { tabindex: -1 }, el("div.page", heading, columns));
  const view = el("div.view.incident", { onpressed: () => [refresh(), conversation.refresh()] }, scroll);
  const showMissing = () => view.replaceChildren(notFound());
  const ask = (text) => conversation.command(text);
  let [incident, conversation, items] = [null, null, []];

  function draw() {
    const { session_id: session, report, round, joined, feedback, resolved_at: resolved } = incident;
    const [reportCard, evidenceCard] = ["report", "evidence"].map((name) =>
      items.find((item) => item.key === `${name}:${round}`),
    );
    const rest = items.filter((item) => item.key !== "head" && item !== reportCard && item !== evidenceCard);
    const asked = rest.findIndex((item) => item.kind === "question");
    const talked = asked < 0 ? [] : rest.splice(asked);

    // A proposal that came after a question is at the foot of the page, where it could be missed.
    const waiting = talked.some(waitsForApproval);
    showOne(heading, { ...headline(incident), waiting }, (shown) => drawHeading(shown, ask));
    // Without its action, whose state changes while somebody may be reading or typing here.
    const shown = report && { ...report, action: null };
    const found = shown ? { report: shown, card: reportCard, feedback } : { resolved };
    showOne(finding, !joined && found, (each) => findingPanel(session, each));
    showEach(news, rest, (item) => threadItem(session, item));
    showOne(evidence, shown, (each) => evidencePanel(session, each));
    showOne(metrics, evidenceCard?.image && evidenceCard, (each) => metricsPanel(session, each));
    showOne(suspects, report?.suspects.length && report.suspects, suspectsPanel);
    showOne(alerts, incident.alerts.length && incident.alerts, (each) => alertsPanel(session, each));
    showOne(timeline, incident.timeline.length && incident.timeline, timelinePanel);
    showEach(thread, talked, (item) => threadItem(session, item));
  }

  function join(session) {
    const show = (newer) => {
      items = newer;
      if (conversation.busy) keepingUp(scroll, draw);
      else draw();
    };
    const options = {
      exists: true,
      placeholder: say("askAboutIt"),
      onAsk: () => toTheQuestion(scroll),
      onMissing: showMissing,
    };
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

function goToProposal() {
  document.querySelector(".talk [data-waiting]").scrollIntoView({ block: "center" });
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
    incident.waiting && el("button.button.primary", { onclick: goToProposal }, say("toProposal")),
    linkOut("a.button", incident.slack_url, icon("out"), say("inSlack")),
    linkOut("a.button", incident.source_url, icon("out"), say("alertSource")),
    el("button.button", { onclick: () => ask("postmortem") }, icon("document"), say("postmortem")),
  );
  return el(
    "header.heading",
    el(
      "div",
      el(
        "div.title",
        el("h1", title),
        !joined && statePill(incident),
        incident.fixed && el("span.tag.good", say("fixHeld")),
      ),
      el("p.faint", facts.filter(Boolean).join(" · ")),
      joined && el("p", el("a", { href: `#incident/${joined}` }, say("joined", { id: joined }))),
    ),
    buttons,
  );
}
