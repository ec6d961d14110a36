// An incident's report: what it found, and what that rests on.

import { cardFooter } from "./cards.js";
import { el, linkOut, withCode } from "./dom.js";
import { callFold, citation, withCitations } from "./evidence.js";
import { icon } from "./icons.js";
import { clock } from "./time.js";
import { say } from "./words.js";

export function findingPanel(session, { report, card, feedback, resolved }) {
  if (!report) return el("section.panel", resolved ? el("p.faint", say("noReport")) : el("p.working", say("looking")));
  const victims = report.affected.filter((service) => service !== report.service);
  const kind = report.suspects.find((each) => each.service === report.service)?.fault?.kind;
  const hasCause = Boolean(report.service) || report.written_by === "model";
  const unverified = report.claims.filter((claim) => !claim.verified).length;
  const doubts = [
    feedback === "wrong" && say("judgedWrong"),
    unverified && say("unverifiedClaims", { count: unverified }),
  ];
  const warnings = [...doubts.filter(Boolean), ...report.warnings];
  const cited = (name, text) => withCitations(session, el(name, withCode(text)));
  return el(
    "section.panel.finding",
    el(
      "header",
      el("h2.label", say(report.service ? "likelyCause" : "finding")),
      report.service && el("span.tag.blamed", report.service),
      kind && el("span.tag", kind),
      el("span.confidence", { "data-level": report.confidence }, el("i"), el("i"), el("i"), say(report.confidence)),
    ),
    el("p.verdict", withCode(report.summary)),
    hasCause && !report.summary.includes(report.cause) && cited("p.cause", report.cause),
    report.deploy && deployLine(report.deploy),
    victims.length > 0 && el("p.faint", say("affects", { services: victims.join(", ") })),
    warnings.map((warning) => el("p.warning", icon("alert"), el("span", warning))),
    report.next_steps.length > 0 && [
      el("h3.label", say("doNow")),
      el(
        "ol.steps",
        report.next_steps.map((step) => el("li", cited("span", step))),
      ),
    ],
    report.asides.length > 0 && [
      el("h3.label", say("alsoSeen")),
      el(
        "ul.claims.asides",
        report.asides.map((each) => claim(session, each)),
      ),
    ],
    el(
      "dl",
      term("risk", report.risk),
      term("undo", report.undo),
      term("runbook", !report.next_steps.join().includes(report.runbook) && report.runbook),
      term("notChecked", report.not_checked.join("; ")),
    ),
    card && cardFooter(session, card),
  );
}

export function evidencePanel(session, report) {
  const lookedAt = report.evidence.map((evidence) => callFold(session, { tool: evidence.tool, evidence }));
  return el(
    "section.panel.evidence",
    el("h2.label", say("evidence")),
    el(
      "ul.claims",
      report.claims.map((each) => claim(session, each)),
    ),
    lookedAt.length > 0 && [el("h3.label", say("lookedAt")), el("div.calls", lookedAt)],
  );
}

function deployLine({ service, summary, at, link }) {
  const what = `${service}: ${summary}`;
  return el("p.deploy", el("strong", say("deploy")), " ", linkOut("a", link, what) || what, ` · ${clock(at)}`);
}

function claim(session, { text, evidence, verified }) {
  return el(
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
}

function term(key, text) {
  return text ? [el("dt", say(key)), el("dd", linkOut("a", text, text) || withCode(text))] : null;
}
