"""`pulseagent map`: what it has learned of the site."""

from collections.abc import Iterable, Iterator

from bot.settings import Settings
from bot.terminal.output import print_json, say
from bot.terminal.workbench import open_workbench
from engine.language import Language, Phrase
from engine.redact import redact
from engine.text import one_line
from tools.diagnosis.map.sitemap import SiteMap

ALIASES = Phrase("also known as {names}", "别名：{names}")
RUNS_ON = Phrase("runs on {names}", "运行于 {names}")
CALLS = Phrase("calls {callee} ({known_from})", "调用 {callee}（{known_from}）")
NOT_READ = Phrase("Not read: {gap}", "未能读取：{gap}")
EMPTY = Phrase(
    "No component is known. Set PROMETHEUS_URL, LOKI_URL or LOG_FILES, and run pulseagent doctor.",
    "尚未发现任何组件。请设置 PROMETHEUS_URL、LOKI_URL 或 LOG_FILES，并运行 pulseagent doctor。",
)


async def print_map(settings: Settings, *, as_json: bool) -> int:
    """It fails only if something could not be read, and nothing is known."""
    async with open_workbench(settings, asker="terminal") as (toolbox, context):
        await toolbox.ready()
        site, gaps = await toolbox.analyst.diagnoser.site_map(context)
    if as_json:
        print_json(_as_json(site))
    else:
        lines = listing(site, sorted(site.components), context.language)
        say("\n".join(map(redact, lines)) or EMPTY(context.language))
    for gap in gaps:
        say(NOT_READ(context.language, gap=one_line(redact(gap))), stderr=True)
    return 1 if gaps and not site.components else 0


def _as_json(site: SiteMap) -> dict[str, object]:
    return {
        "components": [
            {"name": redact(name), "technology": each.technology, "aliases": list(map(redact, site.other_names(name)))}
            for name, each in sorted(site.components.items())
        ],
        "calls": [
            {"caller": redact(caller), "callee": redact(callee), "known_from": redact(known_from)}
            for caller, callees in sorted(site.calls.items())
            for callee, known_from in sorted(callees.items())
        ],
    }


def listing(site: SiteMap, components: Iterable[str], language: Language) -> Iterator[str]:
    for name in components:
        component = site.components[name]
        yield one_line(f"{name} ({component.technology})")
        names = {ALIASES: site.other_names(name), RUNS_ON: component.machines - {name}}
        lines = [phrase(language, names=", ".join(sorted(each))) for phrase, each in names.items() if each]
        calls = sorted(site.calls.get(name, {}).items())
        lines += [CALLS(language, callee=callee, known_from=known_from) for callee, known_from in calls]
        yield from (f"  {one_line(line)}" for line in lines)
