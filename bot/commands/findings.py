"""With no model, a question that names a component gets what code finds there."""

import time
from dataclasses import replace

from bot.conversations.question import Question
from bot.store.sessions import Session
from bot.text.cards import Card
from bot.text.times import moment
from bot.triage.analysis.case import Case
from bot.triage.analysis.evidence_report import evidence_report
from bot.triage.cards.report import report_card
from bot.triage.parts import Triage
from engine.context import Context
from engine.language import Phrase
from tools.diagnosis.types import Symptom

BY_CODE = Phrase("What code finds at {name}. No model is set.", "程序对 {name} 的检查结果。未配置模型。")


async def findings(triage: Triage, session: Session, question: Question, context: Context) -> Card | None:
    """None if it names none. In an open incident's thread, the look reaches back to when that began."""
    diagnoser, incident = triage.analyst.diagnoser, await triage.store.incidents.of_session(session.id)
    if not (names := await diagnoser.components_in(question.text, context)):
        return None
    now = time.time()
    at = incident.started_at if incident and not incident.resolved_at else now
    case = Case(question.text, Symptom(moment(at), {"service": names[0]}, until=moment(max(at, now))))
    report = await evidence_report(case, await diagnoser.diagnose(case.symptom, context), context)
    card = report_card(report, session.language, status=BY_CODE(session.language, name=names[0]))
    return replace(card, buttons=())
