"""Takes a case from evidence to a report and a proposed fix. It keeps nothing, so `pulseagent triage` uses it too."""

import asyncio
import json
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from bot.incidents.report import Citation, Report
from bot.incidents.sameness import names_of_culprit
from bot.text.times import date_and_time
from bot.triage.analysis.case import Call, Case, spell
from bot.triage.analysis.caution import advises_rollback, is_warranted, rolls_back
from bot.triage.analysis.evidence_report import BY_CODE, apply_lesson, report_on
from bot.triage.analysis.held_actions import held_in
from bot.triage.analysis.investigation import investigate
from bot.triage.analysis.lessons import Remembered, matching_lesson
from bot.triage.analysis.overruling import shows_a_fault
from bot.triage.analysis.runbook_text import as_shown
from bot.triage.analysis.runbooks import related_to, runbooks_for
from bot.triage.analysis.subjects import subject_of
from engine.context import Context
from engine.evidence import record
from engine.executor import Executor
from engine.language import Phrase
from engine.loop import Agent
from engine.memory.note import Note
from engine.memory.notebook import Notebook
from engine.messages import ToolCall
from engine.result import ToolError
from tools.actions.config import ActionConfig
from tools.diagnosis.diagnoser import Diagnoser
from tools.diagnosis.observations import Observations
from tools.diagnosis.types import Diagnosis
from tools.evidence import read_evidence
from tools.memory import recalled

NO_MODEL = Phrase("no model is set.", "未配置模型。")
RECOGNISED = Phrase("it matches an earlier incident, so no model was asked.", "与此前的事件吻合，未调用模型。")
MODEL_FAILED = Phrase("the model failed. {error}", "模型调用失败。{error}")
NO_REPORT = Phrase("the model handed in no report.", "模型未提交报告。")
UNSUPPORTED = Phrase("the evidence did not support the model's report.", "模型的报告缺乏证据支持。")
BY_MODEL = Phrase(
    "Written by {model}. Code checked its claims against the evidence.", "由 {model} 撰写，论断已由程序对照证据核验。"
)
AS_OF = Phrase(
    " As of {time}: it was given that evidence, and no tool that reads later data.",
    "截至 {time}：模型只获得了当时的证据，不能读取之后的数据。",
)
REPEAT_THE_FIX = Phrase("{fix} fixed it last time.", "上次通过 {fix} 修复。")
HELD_LAST_TIME = Phrase("It fixed the same fault last time.", "上次它修复了同样的故障。")
HELD_BLINDLY = Phrase(
    "It ended this alert last time. No evidence shows whether the fault is the same.",
    "上次它使此告警恢复，但没有证据表明这次是同一故障。",
)
TIED = Phrase("The settings tie it to this alert. {summary}", "配置中已将其关联到此告警。{summary}")
TIED_TO_FAULT = Phrase(
    "The settings tie it to {kind}, the kind of fault that {name} has.",
    "{name} 的故障类型为 {kind}，配置中已关联此操作。",
)


@dataclass(frozen=True)
class Analyst:
    diagnoser: Diagnoser
    notebook: Notebook
    executor: Executor
    actions: Mapping[str, ActionConfig]
    agent: Agent | None

    async def examine(self, case: Case, context: Context, seen: Observations | None = None) -> tuple[Diagnosis, Report]:
        """Diagnose, with no model. It observes, unless that has been done."""
        seen = seen or await self.diagnoser.observe(case.symptom, context)
        diagnosis, report = await report_on(case, seen, self.diagnoser.inspectors, context)
        try:
            remembered = await self._remembered(case, diagnosis)
            runbooks = await runbooks_for(self.notebook, case, diagnosis)
            related = [] if runbooks else await related_to(self.notebook, case)
        except ToolError as error:
            remembered, runbooks, related = None, [], []
            report.not_checked.append(f"notes: {error}")
        if notes := ([remembered.note] if remembered else []) + runbooks + related:
            report.evidence.append(
                Citation.of(await record(context.evidence, "recall_memory", recalled(notes, case.title)))
            )
        if remembered:
            apply_lesson(report, case, diagnosis, remembered, context.language)
            if fix := self._fix_that_held(remembered, case, diagnosis, report):
                report.next_steps.insert(0, REPEAT_THE_FIX(context.language, fix=spell(fix)))
        await _show_runbooks(report, case, runbooks or related, is_guess=not runbooks)
        if not self.needs_model(report):
            label(report, RECOGNISED if report.recognised else NO_MODEL, context)
        return diagnosis, report

    def needs_model(self, report: Report) -> bool:
        return self.agent is not None and (not report.recognised or report.confidence == "low")

    async def explain(self, case: Case, diagnosis: Diagnosis, draft: Report, context: Context) -> Report:
        """Raises `ModelError`."""
        assert self.agent
        agent = self.agent
        if case.as_of:  # a query can name any time, and a probe or a database knows only the present
            agent = replace(agent, executor=agent.executor.only(lambda tool: tool.changes or tool is read_evidence))
        if (report := await investigate(agent, case, diagnosis, draft, context)) is draft:
            return label(draft, UNSUPPORTED, context)
        if report:
            if report.runbook and report.runbook != draft.runbook:  # the model has chosen another note
                with suppress(ToolError):
                    chosen = await self.notebook.get(report.runbook)
                    await _show_runbooks(report, case, [chosen] if chosen else [])
            report.footnote = BY_MODEL(context.language, model=agent.model.name)
            if case.as_of:
                report.footnote += AS_OF(context.language, time=date_and_time(case.as_of.timestamp()))
        return report or label(draft, NO_REPORT, context)

    async def propose_fix(self, case: Case, diagnosis: Diagnosis, report: Report, context: Context) -> None:
        """The first there is of: the model's choice, undoing the cause, what held last time, what the settings say."""
        proposers = [self._propose_the_models, self._propose_to_undo, self._propose_the_known]
        if report.written_by == "evidence" and shows_a_fault(report):  # the model has given no grounds for its choice
            proposers.append(proposers.pop(0))
        for propose in proposers:
            if await propose(case, diagnosis, report, context):
                return

    async def _propose_the_known(self, case: Case, diagnosis: Diagnosis, report: Report, context: Context) -> bool:
        language = context.language
        candidates: list[tuple[Call, str]] = []
        avoid = list(case.tried)
        try:
            remembered = await self._remembered(case, diagnosis)
        except ToolError:  # the report already says so
            remembered = None
        if remembered:
            avoid += remembered.lesson.failed_fixes
            if fix := self._fix_that_held(remembered, case, diagnosis, report):
                candidates.append((fix, (HELD_LAST_TIME if diagnosis.suspects else HELD_BLINDLY)(language)))
        is_guess = report.confidence == "low"
        culprit, kind = (None, None) if is_guess else (report.service, report.kind)
        aliases = _aliases(diagnosis, report)
        by_deploy = report.blames_its_deploy(aliases)
        for name, action in self.actions.items():
            arguments = action.arguments_for(case.symptom.labels, culprit, kind, aliases, by_deploy=by_deploy)
            if arguments is not None and not (is_guess and rolls_back(name, action)):
                tied = TIED_TO_FAULT if action.when and action.when.fault else TIED
                candidates.append(((name, arguments), tied(language, summary=report.summary, kind=kind, name=culprit)))
        changing = {tool.name for tool in self.executor.offered(context) if tool.changes}
        for (name, arguments), reason in candidates:
            if name in changing and (name, arguments) not in avoid:
                call = ToolCall("fix", name, json.dumps(arguments, ensure_ascii=False))
                if (await self.executor.call(call, context, reason=reason)).code != "ERR_BAD_ARGUMENTS":
                    return True
        return False

    async def _propose_the_models(self, case: Case, diagnosis: Diagnosis, report: Report, context: Context) -> bool:
        proposed = False
        for call, reason in held_in(await context.transcript.load()):
            fix = call.name, json.loads(call.arguments.strip() or "null") or {}
            if not _was_tried(fix, case) and self._is_warranted(fix, diagnosis, report):
                outcome = await self.executor.call(call, context, reason=reason)
                proposed |= outcome.code in (None, "ERR_NEEDS_APPROVAL")
        return proposed

    async def _propose_to_undo(self, case: Case, diagnosis: Diagnosis, report: Report, context: Context) -> bool:
        undo = diagnosis.deploy.undo if diagnosis.deploy and report.deploy else None
        tool = next((each for each in self.executor.offered(context) if undo and each.name == undo.tool), None)
        if not undo or not tool:
            return False
        arguments = dict(undo.arguments) | ({"source": undo.source} if "source" in tool.schema["properties"] else {})
        if _was_tried((tool.name, arguments), case):
            return False
        call = ToolCall("undo", tool.name, json.dumps(arguments))
        return (await self.executor.call(call, context, reason=report.summary)).code in (None, "ERR_NEEDS_APPROVAL")

    def _fix_that_held(self, remembered: Remembered, case: Case, diagnosis: Diagnosis, report: Report) -> Call | None:
        fix, lesson = remembered.lesson.fix_at(case.symptom.labels), remembered.lesson
        if lesson.service and lesson.service != report.service and lesson.service not in _aliases(diagnosis, report):
            return None  # this report blames something else
        return fix if fix and fix not in case.tried and self._is_warranted(fix, diagnosis, report) else None

    def _is_warranted(self, fix: Call, diagnosis: Diagnosis, report: Report) -> bool:
        return is_warranted(fix, report, _aliases(diagnosis, report), self.actions.get(fix[0]))

    async def _remembered(self, case: Case, diagnosis: Diagnosis) -> Remembered | None:
        subject = subject_of(case.symptom.labels, self.diagnoser).name
        remembered = await matching_lesson(self.notebook, case.title, subject, diagnosis)
        # What was learned from this very incident, or from a later one, is hindsight.
        is_hindsight = remembered and case.as_of and remembered.lesson.last_seen >= date_and_time(case.at.timestamp())
        return None if is_hindsight else remembered


async def _show_runbooks(report: Report, case: Case, notes: Sequence[Note], *, is_guess: bool = False) -> None:
    """The alert's own address always wins. A note then gives the steps only if it is a copy of that page."""
    report.runbook = case.runbook_url or (notes[0].file if notes else None)
    report.runbook_notes = [await asyncio.to_thread(as_shown, each, case.title, case.symptom.labels) for each in notes]
    for note, shown in zip(notes, report.runbook_notes, strict=True):
        shown.is_guess = is_guess
        is_own = not is_guess and (not case.runbook_url or note.stem.casefold() in case.runbook_url.casefold())
        shown.steps = [
            each for each in shown.steps if is_own and not (report.confidence == "low" and advises_rollback(each))
        ]


def _was_tried(fix: Call, case: Case) -> bool:
    """What was tried has its defaults filled in."""
    return any(name == fix[0] and fix[1].items() <= given.items() for name, given in case.tried)


def _aliases(diagnosis: Diagnosis, report: Report) -> tuple[str, ...]:
    """The other names of the component that the report blames."""
    return diagnosis.aliases if report.service in names_of_culprit(diagnosis) else ()


def label(report: Report, why: Phrase, context: Context, **values: object) -> Report:
    """Say on an evidence report why the model did not write it."""
    report.footnote = BY_CODE(context.language, why=why(context.language, **values))
    return report
