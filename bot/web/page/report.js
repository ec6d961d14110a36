// An incident's report, in the order of its card in Slack: the fault, the proofs, the path, and what to do.

import { cardFooter } from "./cards.js";
import { el, linkOut, withCode } from "./dom.js";
import { callFold, citation, withCitations } from "./evidence.js";
import { icon } from "./icons.js";
import { wasWrong, whyNoReport } from "./incident-row.js";
import { withLocalTimes } from "./local-times.js";
import { clock } from "./time.js";
import { say } from "./words.js";

/** Only what the panel shows, so that it is not redrawn under somebody who is reading or typing in it. */
export function reportOf(incident, card) {
  const { report, triage, kind, title, disputed, correction, proofs, has_own_cause: hasOwnCause } = incident;
  if (!report) return triage !== "failed" && { triage };
  const [isFlood, alert] = [kind === "flood", kind === "asked" ? null : title];
  const inTheHead = incident.head_has_summary;
  const shown = { report: { ...report, action: null }, card: card && { ...card, image: null } };
  return { ...shown, disputed, correction, proofs, hasOwnCause, isFlood, alert, inTheHead, at: incident.started_at };
}

export function reportPanel(session, shown) {
  const { report, card, disputed, triage } = shown;
  if (!report) return el("section.panel", el(triage === "looking" ? "p.working" : "p.faint", whyNoReport(shown)));
  const body = [...whatIsBroken(session, shown), ...whatToDo(session, report)];
  const fold = () => el("details", el("summary.faint", icon("fold"), say("whatItSaid")), el("div.finding", body));
  const panel = el(
    "section.panel.finding",
    disputed ? [warning(wasWrong(shown)), fold()] : body,
    card && cardFooter(session, card),
  );
  return withLocalTimes(panel, report.since ?? shown.at);
}

export function evidencePanel(session, evidence) {
  const calls = evidence.map((each) => callFold(session, { tool: each.tool, evidence: each }));
  return withLocalTimes(el("section.panel", el("h2.label", say("lookedAt")), el("div.calls", calls)));
}

function whatIsBroken(session, { report, proofs, hasOwnCause, isFlood, alert, inTheHead }) {
  const { service, path, confidence } = report;
  const kind = report.suspects.find((each) => each.service === service)?.fault?.kind;
  const victims = report.affected.filter((name) => name !== service && !path.includes(name));
  const unverified = report.claims.filter((each) => !each.verified);
  const label = !service ? "finding" : confidence === "low" ? "possibleCause" : "likelyCause";
  return [
    el(
      "header",
      el("h2.label", say(label)),
      kind && el("span.tag", kind),
      el("span.confidence", { "data-level": confidence }, el("i"), el("i"), el("i"), say(confidence)),
    ),
    isFlood && warning(say("floodReport", { alert })),
    (!inTheHead || !(service || proofs.length)) && el("p.verdict", withCode(report.summary)),
    hasOwnCause && cited(session, "p.cause", report.cause),
    service && pathDrawn(alert, path.at(-1) === service ? path : [service], confidence),
    claims(session, [...proofs, ...unverified]),
    report.deploy && deployLine(report.deploy),
    report.deploy?.shipped && commits(session, report.deploy.shipped),
    victims.length > 0 && el("p.faint", say("affects", { services: victims.join(", ") })),
    unverified.length > 0 && warning(say("unverifiedClaims", { count: unverified.length })),
    ...report.warnings.map(warning),
  ];
}

function whatToDo(session, report) {
  const steps = (name, texts) => texts.length > 0 && el(name, texts.map((text) => el("li", cited(session, "span", text))));
  const [note] = report.runbook_notes;
  const runbook = note?.file === report.runbook ? note?.title : report.runbook;
  const hasRunbook = Boolean(report.runbook) && !note?.is_guess;
  const terms = [term("risk", report.risk), term("undo", report.undo), term("notChecked", report.not_checked.join("; "))];
  return [
    report.next_steps.length > 0 && el("h3.label", say("doNow")),
    steps("ol.steps", report.next_steps),
    hasRunbook && el("div.runbook", el("dl", term("runbook", runbook)), steps("ul", note?.steps ?? [])),
    report.asides.length > 0 && el("h3.label", say("alsoSeen")),
    claims(session, report.asides),
    terms.some(Boolean) && el("dl", terms),
  ];
}

/** From the alert, through each component that calls or runs on the next, to the one that is blamed. */
function pathDrawn(alert, components, confidence) {
  const stop = (role, name) => el("li", { "data-role": role }, el("span.role", say(role)), el("span.name", name));
  const last = confidence === "low" ? "roleGuess" : "roleCause";
  const stops = components.map((name, index) => stop(index === components.length - 1 ? last : "roleOnTheWay", name));
  return el("ol.path", { "aria-label": say("path") }, alert && stop("roleAlert", alert), stops);
}

function cited(session, name, text) {
  return withCitations(session, el(name, withCode(text)));
}

function warning(text) {
  return el("p.warning", icon("alert"), el("span", text));
}

function deployLine({ service, summary, at, link }) {
  const what = `${service}: ${summary}`;
  const when = el("time", { datetime: at }, clock(at, { zone: true }));
  return el("p.deploy", el("strong", say("deploy")), " ", linkOut("a", link, what) || what, " · ", when);
}

function commits(session, { summary, evidence, commits }) {
  const row = ({ id, subject, author, link, why }) =>
    el(
      "li",
      { "data-tied": Boolean(why) },
      el("code", linkOut("a", link, id.slice(0, 7)) || id.slice(0, 7)),
      el("div", subject, " ", el("span.faint", author), why && el("p.why", withCode(say("commitWhy", { why })))),
    );
  const cited = evidence.map((id) => citation(session, id));
  return el("div.commits", el("p", el("strong", say("whatChanged")), " ", summary, " ", cited), el("ul", commits.map(row)));
}

function claims(session, list) {
  const row = ({ text, evidence, verified }) =>
    el(
      "li",
      { "data-verified": verified },
      icon(verified ? "check" : "alert"),
      el(
        "span",
        !verified && el("strong", `${say("unverified")}: `),
        withCode(text),
        " ",
        evidence.map((id) => citation(session, id)),
      ),
    );
  return list.length > 0 && el("ul.claims", list.map(row));
}

function term(key, text) {
  return text ? [el("dt", say(key)), el("dd", linkOut("a", text, text) || withCode(text))] : null;
}
