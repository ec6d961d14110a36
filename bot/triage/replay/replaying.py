"""Code's report on a recording, with no source, store, notes, model or clock."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.incidents.report import Report
from bot.triage.analysis.evidence_report import BY_CODE, report_on
from bot.triage.replay.reading import Refused
from bot.triage.replay.recording import Recording
from engine.evidence import Evidence
from engine.language import Phrase
from engine.scratch import ScratchEvidence, scratch_context
from tools.diagnosis.inspect.inspector import Inspector
from tools.diagnosis.inspect.registry import INSPECTORS

REPLAYED = Phrase("replayed from a file, with no notes and no model.", "从文件回放，未使用笔记和模型。")
NO_PLUGIN = Phrase("{name}: its plugin is not set up here", "{name}：此处未配置其插件")
SENSELESS = Phrase(
    "its observations cannot be diagnosed, so it is probably damaged: {kind}: {why}",
    "无法诊断其中的观测数据，文件可能已损坏：{kind}：{why}",
)


@dataclass
class _Continued(ScratchEvidence):
    first: int = 1

    async def add(self, evidence: Evidence) -> Evidence:
        numbered = replace(evidence, id=f"E{self.first + len(self.items)}")
        self.items[numbered.id] = numbered
        return numbered


def plugins_among(inspectors: Sequence[Inspector]) -> list[Inspector]:
    return [each for each in inspectors if each not in INSPECTORS]


async def replay(recording: Recording, plugins: Sequence[Inspector] = ()) -> Report:
    """Raises `Refused`."""
    case, language = recording.case, recording.language
    context = scratch_context(language=language, evidence=_Continued(first=recording.first_evidence))
    try:
        _, report = await report_on(case, recording.observations, (*plugins, *INSPECTORS), context)
    except (ArithmeticError, LookupError, ValueError, OSError) as error:  # such as a time that no calendar has
        raise Refused(SENSELESS, kind=type(error).__name__, why=error) from None
    present = {each.name for each in plugins}
    report.not_checked += [
        NO_PLUGIN(language, name=name) for name in recording.plugin_inspectors if name not in present
    ]
    report.runbook, report.footnote = case.runbook_url or None, BY_CODE(language, why=REPLAYED(language))
    return report
