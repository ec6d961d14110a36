"""What the map could not place, for `doctor`."""

from engine.text import counted
from tools.diagnosis.map.addresses import address_of
from tools.diagnosis.map.sitemap import MACHINE, SERVICE
from tools.diagnosis.observations import Observations
from tools.diagnosis.words import listing
from tools.health import Check


def check_placing(seen: Observations) -> list[Check]:
    site = seen.map
    calls = sum(map(len, site.calls.values()))
    checks = [Check("map", "ok", f"{counted(len(site.components), 'component')} and {counted(calls, 'call')}")]
    measured = {signal.service for signal in seen.signals if signal.query}
    measured |= {name for name, each in site.components.items() if each.targets or each.machines}
    strays = [each.name for each in site.of(SERVICE) if each.name not in measured]
    if measured and (logs := [name for name in strays if name in seen.log_spans]):
        remedy = f"If one is another name of a component, say so: `diagnosis: {{names: {{{logs[0]}: ITS_NAME}}}}`."
        checks.append(
            Check("map", "warning", f"these logs belong to nothing that has metrics: {listing(logs).en}", remedy)
        )
    if addresses := [
        name for name in strays if name not in seen.log_spans and (found := address_of(name)) and found.port
    ]:
        remedy = f'Say what listens there: `diagnosis: {{names: {{"{addresses[0]}": ITS_NAME}}}}`.'
        checks.append(
            Check("map", "warning", f"errors name addresses where nothing is known: {listing(addresses).en}", remedy)
        )
    graph = site.graph()
    stores = (
        each
        for each in site.components.values()
        if each.technology not in (SERVICE, MACHINE) and each.name not in graph
    )
    if site.of(SERVICE) and (unused := sorted(each.name for each in stores)):
        remedy = "That is learned from the first error that names it. To say it now, set `diagnosis.dependencies`."
        checks.append(Check("map", "warning", f"no call to or from these is known: {listing(unused).en}", remedy))
    return checks
