"""What the map could not place, for `doctor` and the checkup."""

from engine.language import Phrase
from engine.text import counted
from tools.diagnosis.map.addresses import address_of
from tools.diagnosis.map.sitemap import MACHINE, SERVICE
from tools.diagnosis.observations import Observations
from tools.diagnosis.words import listing
from tools.health import Check

MAP = Phrase("map", "拓扑")
SIZE = Phrase("{components} and {calls}", "{n:,} 个组件，{m:,} 条调用关系")
STRAY_LOGS = Phrase("these logs belong to nothing that has metrics: {names}", "这些日志不属于任何有指标的组件：{names}")
NAME_THE_LOG = Phrase(
    "If one is another name of a component, say so: `diagnosis: {{names: {{{name}: ITS_NAME}}}}`.",
    "如果它是某个组件的别名，请注明：`diagnosis: {{names: {{{name}: 组件名}}}}`。",
)
STRAY_ADDRESSES = Phrase("errors name addresses where nothing is known: {names}", "错误日志提到了未知的地址：{names}")
NAME_THE_ADDRESS = Phrase(
    'Say what listens there: `diagnosis: {{names: {{"{address}": ITS_NAME}}}}`.',
    '请注明是谁在监听该地址：`diagnosis: {{names: {{"{address}": 组件名}}}}`。',
)
UNCALLED = Phrase("no call to or from these is known: {names}", "尚不知道这些组件的任何调用关系：{names}")
NAME_THE_CALLS = Phrase(
    "That is learned from the first error that names it. To say it now, set `diagnosis.dependencies`.",
    "第一次有错误提到它时就会学到。要现在指定，请设置 `diagnosis.dependencies`。",
)


def stray_logs(seen: Observations) -> list[str]:
    """Those that belong to nothing that has metrics. Where nothing has, none is out of place."""
    strays = seen.log_spans.keys() - measured if (measured := _measured(seen)) else set()
    return [each.name for each in seen.map.of(SERVICE) if each.name in strays]


def stray_addresses(seen: Observations) -> list[str]:
    """Those that errors name, where nothing is known to listen."""
    known = _measured(seen) | seen.log_spans.keys()
    unknown = (each.name for each in seen.map.of(SERVICE) if each.name not in known)
    return [name for name in unknown if (found := address_of(name)) and found.port]


def _measured(seen: Observations) -> set[str]:
    scraped = {name for name, each in seen.map.components.items() if each.targets or each.machines}
    return scraped | {signal.service for signal in seen.signals if signal.query}


def check_placing(seen: Observations) -> list[Check]:
    site = seen.map
    calls = sum(map(len, site.calls.values()))
    known = len(site.components)
    size = SIZE.both(components=counted(known, "component"), calls=counted(calls, "call"), n=known, m=calls)
    checks = [Check(MAP.both(), "ok", size)]
    if logs := stray_logs(seen):
        detail = STRAY_LOGS.both(names=listing(logs).both())
        checks.append(Check(MAP.both(), "warning", detail, NAME_THE_LOG.both(name=logs[0])))
    if addresses := stray_addresses(seen):
        detail = STRAY_ADDRESSES.both(names=listing(addresses).both())
        checks.append(Check(MAP.both(), "warning", detail, NAME_THE_ADDRESS.both(address=addresses[0])))
    graph = site.graph()
    stores = (
        each
        for each in site.components.values()
        if each.technology not in (SERVICE, MACHINE) and each.name not in graph
    )
    if site.of(SERVICE) and (unused := sorted(each.name for each in stores)):
        checks.append(Check(MAP.both(), "warning", UNCALLED.both(names=listing(unused).both()), NAME_THE_CALLS.both()))
    return checks
