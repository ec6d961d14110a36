// One incident, in the order of its thread in Slack, but with whatever needs a person straight under the head.

import { get } from "./api.js";
import { card, foldedCard, waitsForApproval } from "./cards.js";
import { Conversation } from "./conversation.js";
import { el, showEach, showOne } from "./dom.js";
import { exportPanel } from "./export.js";
import { alertsPanel, metricsPanel, suspectsPanel, timelinePanel } from "./facts.js";
import { headOf, headPanel } from "./head.js";
import { notFound } from "./incidents.js";
import { poll } from "./poll.js";
import { evidencePanel, reportOf, reportPanel } from "./report.js";
import { keepingUp, toTheQuestion } from "./scrolling.js";
import { threadItem } from "./thread.js";
import { say } from "./words.js";

const SECONDS = 1.5;

export function incidentView(id, signal) {
  const [head, finding, evidence, suspects, metrics, alerts, timeline, exported] = Array.from({ length: 8 }, () =>
    el("div.slot"),
  );
  const [onTop, news, thread] = [el("div.thread.on-top"), el("div.thread"), el("div.thread")];
  const talk = el("section.talk", el("h2.label", say("conversation")), thread);
  const facts = el("aside.stack", metrics, alerts, suspects, timeline, exported);
  const columns = el("div.columns", el("div.stack", head, onTop, finding, news, evidence), facts, talk);
  const scroll = el("div.scroll", { tabindex: -1 }, el("div.page", columns));
  const view = el(
    "div.view.incident",
    { onpressed: () => [refresh(), conversation.refresh()] },
    reminder(onTop, signal),
    scroll,
  );
  const showMissing = () => view.replaceChildren(notFound());
  const ask = (text) => conversation.command(text);
  let [incident, conversation, items] = [null, null, []];

  function draw() {
    const { session_id: session, report, round, joined, disputed } = incident;
    const keyed = (key) => items.find((item) => item.key === key);
    const reportCard = joined ? null : keyed(`report:${round}`);
    const pressing = [...new Set([...incident.on_top.map(keyed), ...items.filter(waitsForApproval)])].filter(Boolean);
    const rest = items.filter((item) => item.key !== "head" && item !== reportCard && !pressing.includes(item));
    const asked = rest.findIndex((item) => item.kind === "question");
    const talked = asked < 0 ? [] : rest.splice(asked);
    const drawItem = (item) => (/^(report|evidence):/.test(item.key) ? foldedCard : threadItem)(session, item);

    showOne(head, headOf(incident), (shown) => headPanel(session, shown, ask));
    showEach(onTop, pressing, (item) => card(session, item));
    showOne(finding, !joined && reportOf(incident, reportCard), (each) => reportPanel(session, each));
    showEach(news, rest, drawItem);
    showOne(evidence, !joined && report?.evidence.length && report.evidence, (each) => evidencePanel(session, each));
    const pictured = [reportCard, keyed(`evidence:${round}`)].find((each) => each?.image);
    showOne(metrics, pictured && { key: pictured.key, image: pictured.image }, (each) => metricsPanel(session, each));
    showOne(suspects, !disputed && report?.suspects.length > 1 && report.suspects, suspectsPanel);
    showOne(alerts, incident.alerts.length && incident.alerts, (each) => alertsPanel(session, each));
    showOne(timeline, incident.timeline.length && incident.timeline, timelinePanel);
    showOne(exported, !joined && report && { id: incident.id, holds: incident.export_holds }, exportPanel);
    showEach(thread, talked, drawItem);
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
      incident = await get(`ui/incidents/${encodeURIComponent(id)}`);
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

/** For whoever has scrolled past a proposal, or is talking at the foot of the page when one comes. */
function reminder(onTop, signal) {
  const go = () => onTop.querySelector("[data-waiting]").scrollIntoView({ block: "center" });
  const bar = el("button.button.primary.reminder", { hidden: true, onclick: go }, say("toProposal"));
  const watcher = new IntersectionObserver((changes) => (bar.hidden = changes.at(-1).isIntersecting));
  watcher.observe(onTop);
  signal.addEventListener("abort", () => watcher.disconnect());
  return bar;
}
