"""Takes a case from evidence to a report and a proposed fix. It keeps nothing, so `pulseagent triage` uses it too."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, replace

from bot.clock import date_and_time
from bot.triage.case import Call, Case, summary_of
from bot.triage.evidence_report import apply_lesson, apply_runbook, evidence_report
from bot.triage.investigation import investigate
from bot.triage.lessons import Remembered, lesson_in, matching_lesson
from bot.triage.report import Citation, Report
from bot.triage.subjects import subject_of
from engine.context import Context
from engine.evidence import record
from engine.executor import Executor
from engine.language import Phrase
from engine.loop import Agent
from engine.memory.note import Note
from engine.memory.notebook import Notebook
from engine.memory.recall import recall
from engine.messages import ToolCall
from engine.result import ToolError
from tools.actions.config import ActionConfig
from tools.diagnosis.diagnoser import Diagnoser
from tools.diagnosis.types import Diagnosis
from tools.evidence import read_evidence
from tools.memory import recalled

BY_CODE = Phrase("Evidence report, written by code: {why}", "证据报告，由程序生成：{why}")
NO_MODEL = Phrase("no model is set.", "未配置模型。")
RECOGNISED = Phrase("it matches an earlier incident, so no model was asked.", "与此前的事件吻合，未调用模型。")
MODEL_FAILED = Phrase("the model failed. {error}", "模型调用失败。{error}")
NO_REPORT = Phrase("the model handed in no report.", "模型未提交报告。")
BY_MODEL = Phrase(
    "Written by {model}. Code checked its claims against the evidence.", "由 {model} 撰写，论断已由程序对照证据核验。"
)
AS_OF = Phrase(
    " As of {time}: it was given that evidence, and no tool that reads later data.",
    "截至 {time}：模型只获得了当时的证据，不能读取之后的数据。",
)
HELD_LAST_TIME = Phrase("It fixed the same fault last time.", "上次它修复了同样的故障。")
HELD_BLINDLY = Phrase(
    "It ended this alert last time. No evidence shows whether the fault is the same.",
    "上次它使此告警恢复，但没有证据表明这次是同一故障。",
)
TIED = Phrase("The settings tie it to this alert. {summary}", "配置中已将其关联到此告警。{summary}")


@dataclass(frozen=True)
class Analyst:
    diagnoser: Diagnoser
    notebook: Notebook
    executor: Executor
    actions: Mapping[str, ActionConfig]
    agent: Agent | None

    async def examine(self, case: Case, context: Context) -> tuple[Diagnosis, Report]:
        """Gather and rank, with no model."""
        alert = await record(context.evidence, "alert", case.as_result())
        diagnosis = await self.diagnoser.diagnose(case.symptom, context)
        report = await evidence_report(case, diagnosis, context)
        report.evidence.insert(0, Citation.of(alert))
        runbook = case.annotations.get("runbook_url")
        try:
            remembered, runbooks = await self._remembered(case, diagnosis), await self._runbooks(case)
        except ToolError as error:
            remembered, runbooks = None, []
            report.not_checked.append(f"notes: {error}")
        if notes := ([remembered.note] if remembered else []) + runbooks:
            report.evidence.append(
                Citation.of(await record(context.evidence, "recall_memory", recalled(notes, case.title)))
            )
        if remembered:
            apply_lesson(report, case, remembered, context.language)
        if runbook := runbooks[0].file if runbooks else runbook:
            apply_runbook(report, runbook, context.language)
        if not self.needs_model(report):
            label(report, RECOGNISED if report.recognised else NO_MODEL, context)
        return diagnosis, report

    def needs_model(self, report: Report) -> bool:
        return self.agent is not None and not report.recognised

    async def explain(self, case: Case, diagnosis: Diagnosis, draft: Report, context: Context) -> Report:
        """Raises `ModelError`."""
        assert self.agent
        agent = self.agent
        if case.as_of:  # a query can name any time, and a probe or a database knows only the present
            agent = replace(agent, executor=agent.executor.only(lambda tool: tool.changes or tool is read_evidence))
        if report := await investigate(agent, case, diagnosis, draft, context):
            report.footnote = BY_MODEL(context.language, model=agent.model.name)
            if case.as_of:
                report.footnote += AS_OF(context.language, time=date_and_time(case.as_of.timestamp()))
        return report or label(draft, NO_REPORT, context)

    async def propose_fix(self, case: Case, diagnosis: Diagnosis, report: Report, context: Context) -> None:
        """What held last time, or else what the settings tie to the alert or its culprit."""
        language = context.language
        candidates: list[tuple[Call, str]] = []
        avoid = list(case.tried)
        try:
            remembered = await self._remembered(case, diagnosis)
        except ToolError:  # the report already says so
            remembered = None
        if remembered:
            avoid += remembered.lesson.failed_fixes
            if fix := remembered.lesson.fix_at(case.symptom.labels):
                candidates.append((fix, (HELD_LAST_TIME if diagnosis.suspects else HELD_BLINDLY)(language)))
        culprit = None if remembered and remembered.lesson.disputed and report.written_by != "model" else report.service
        for name, action in self.actions.items():
            if (arguments := action.arguments_for(case.symptom.labels, culprit)) is not None:
                candidates.append(((name, arguments), TIED(language, summary=report.summary)))
        changing = {tool.name for tool in self.executor.offered(context) if tool.changes}
        for (name, arguments), reason in candidates:
            if name in changing and (name, arguments) not in avoid:
                call = ToolCall("fix", name, json.dumps(arguments, ensure_ascii=False))
                if (await self.executor.call(call, context, reason=reason)).code != "ERR_BAD_ARGUMENTS":
                    return

    async def _remembered(self, case: Case, diagnosis: Diagnosis) -> Remembered | None:
        subject = subject_of(case.symptom.labels, self.diagnoser).name
        remembered = await matching_lesson(self.notebook, case.title, subject, diagnosis)
        # What was learned from this very incident, or from a later one, is hindsight.
        is_hindsight = remembered and case.as_of and remembered.lesson.last_seen >= date_and_time(case.at.timestamp())
        return None if is_hindsight else remembered

    async def _runbooks(self, case: Case) -> list[Note]:
        notes = await recall(self.notebook, f"{case.title} {summary_of(case.annotations)}", None, alert_name=case.title)
        return [note for note in notes if not lesson_in(note)][:1]


def label(report: Report, why: Phrase, context: Context, **values: object) -> Report:
    """Say on an evidence report why the model did not write it."""
    report.footnote = BY_CODE(context.language, why=why(context.language, **values))
    return report
