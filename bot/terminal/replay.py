"""`pulseagent replay`: one exported file's report, or a folder of them as a test suite."""

import asyncio
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path

from bot.settings import Settings, load_settings
from bot.terminal.output import print_json, say, show
from bot.text.cards import Card
from bot.text.errors import Failure, SettingsError
from bot.triage.cards.report import details, report_card
from bot.triage.replay.expectation import Answer, Expectation, expectation_of
from bot.triage.replay.reading import Refused, read_file
from bot.triage.replay.replaying import replay
from engine.language import Language, Phrase
from tools.diagnosis.inspect.inspector import Inspector
from tools.plugins.loading import load_plugins
from tools.source import ConfigError

NO_FILES = Phrase("{folder} holds no .json or .json.gz file.", "{folder} 中没有 .json 或 .json.gz 文件。")
AGREES = Phrase("ok       {file}: {found}", "一致  {file}：{found}")
DIFFERS = Phrase("DIFFERS  {file}: {found}; {basis} {expected}", "不同  {file}：{found}；{basis}{expected}")
REFUSED = Phrase("REFUSED  {file}: {why}", "拒绝  {file}：{why}")
TALLY = Phrase("{agreed} of {count} as expected.", "{count} 个中有 {agreed} 个符合预期。")
NOBODY = Phrase("nobody", "无")
OR = Phrase(" or ", " 或 ")
BUT_NOT = Phrase("not {answer}", "不是 {answer}")
BASES = {
    "correction": Phrase("the correction says", "更正为 "),
    "vote": Phrase("the vote says", "评价为 "),
    "report": Phrase("the report said", "原报告为 "),
}


@dataclass(frozen=True)
class Outcome:
    file: str
    agrees: bool = False
    found: Answer | None = None
    expected: Expectation | None = None
    refused: str | None = None


async def replay_path(path: Path, *, as_json: bool) -> int:
    if await asyncio.to_thread(path.is_dir):
        return await _replay_folder(path, as_json=as_json)
    try:
        recording = await asyncio.to_thread(read_file, path)
        # Settings are read only for a file that needs a plugin, so that no other's report can depend on them.
        plugins = await asyncio.to_thread(lambda: recording.plugin_inspectors and plugin_inspectors(load_settings()))
        report = await replay(recording, plugins or ())
    except Refused as refusal:
        raise Failure(f"{path}: {refusal.told_in(await asyncio.to_thread(_language))}") from None
    if as_json:
        print_json(report.model_dump(mode="json"))
    else:
        show(report_card(report, recording.language), Card(details(report, recording.language)))
    return 0


def plugin_inspectors(settings: Settings) -> list[Inspector]:
    try:
        return load_plugins(settings.config.plugins).inspectors
    except ConfigError as error:
        raise SettingsError(str(error)) from None


async def _replay_folder(folder: Path, *, as_json: bool) -> int:
    settings = await asyncio.to_thread(load_settings)
    language, plugins = settings.pulse_language, await asyncio.to_thread(plugin_inspectors, settings)
    if not (files := await asyncio.to_thread(_files_in, folder)):
        raise Failure(NO_FILES(language, folder=folder))
    outcomes = []
    for file in files:
        outcomes.append(await _outcome(folder, file, plugins, language))
        say(_line(outcomes[-1], language), stderr=as_json)
    agreed = sum(each.agrees for each in outcomes)
    say(TALLY(language, agreed=agreed, count=len(outcomes)), stderr=as_json)
    if as_json:
        print_json({"files": list(map(asdict, outcomes))})
    return int(agreed < len(outcomes))


def _files_in(folder: Path) -> list[Path]:
    found = (each.relative_to(folder) for pattern in ("*.json", "*.json.gz") for each in folder.rglob(pattern))
    return sorted(each for each in found if not any(part.startswith(".") for part in each.parts))


async def _outcome(folder: Path, file: Path, plugins: list[Inspector], language: Language) -> Outcome:
    try:
        recording = await asyncio.to_thread(read_file, folder / file)
        report = await replay(recording, plugins)
    except Refused as refusal:
        return Outcome(file.as_posix(), refused=refusal.told_in(language))
    expected = expectation_of(recording)
    return Outcome(file.as_posix(), expected.is_met_by(report), Answer(report.service, report.kind), expected)


def _line(outcome: Outcome, language: Language) -> str:
    def named(*services: str | None, kind: str | None) -> str:
        who = OR(language).join(each or NOBODY(language) for each in services)
        return f"{who} ({kind})" if who and kind else who or kind or ""

    found, expected = outcome.found, outcome.expected
    if not (found and expected):
        return REFUSED(language, file=outcome.file, why=outcome.refused)
    wanted = named(*expected.services, kind=expected.kind)
    if (wrong := expected.wrong) and (not wanted or wrong.service in expected.services):
        wanted = ", ".join(filter(None, [wanted, BUT_NOT(language, answer=named(wrong.service, kind=wrong.kind))]))
    values = {"found": named(found.service, kind=found.kind), "basis": BASES[expected.basis](language)}
    return (AGREES if outcome.agrees else DIFFERS)(language, file=outcome.file, expected=wanted, **values)


def _language() -> Language:
    with suppress(SettingsError):
        return load_settings().pulse_language
    return "en"
