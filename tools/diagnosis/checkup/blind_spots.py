"""Where a diagnosis would be blind, or no alert would come; and the mend of each. Pure functions."""

import difflib
import re
from collections.abc import Iterator
from itertools import chain, zip_longest

from engine.language import Phrase
from tools.diagnosis.checkup import mends
from tools.diagnosis.checkup.findings import BlindSpot
from tools.diagnosis.checkup.gather import Gathered, Watched, is_of_itself
from tools.diagnosis.inspect.look import Look, Site
from tools.diagnosis.map.addresses import address_of
from tools.diagnosis.map.directory import Directory
from tools.diagnosis.map.naming import JOB_LABELS
from tools.diagnosis.map.placing import stray_addresses, stray_logs
from tools.diagnosis.map.settle import subject_of
from tools.diagnosis.map.sitemap import MACHINE, SERVICE
from tools.diagnosis.observations import Reading
from tools.diagnosis.words import say
from tools.prometheus.promql import one_of, selector

MAX_GUESSED = 50  # logs: each is compared with every service

_MONITORING = re.compile(
    r"prometheus|alertmanager|pushgateway|grafana|loki|promtail|thanos|victoria|vmagent|vmalert|otel|kube-|kubelet|cadvisor"
)

_NO_METRICS = Phrase("I have no metrics.", "没有指标数据源。")
_NO_LOG_SOURCE = Phrase("I read no logs, so I cannot quote an error.", "未读取任何日志，因此无法引用错误信息。")
_NO_LOGS = Phrase("I find no recent log line of {name}.", "未找到 {name} 近期的日志。")
_STRAY_LOG = Phrase("The log {name} belongs to nothing that has metrics.", "日志 {name} 不属于任何有指标的组件。")
_STRAY_ADDRESS = Phrase("Errors name {name}, where nothing is known.", "错误信息提到 {name}，但不知道那里是什么。")
_NO_EXPORTER = Phrase(
    "{title} has no exporter, so I cannot see it fill up.", "{title} 没有 exporter，无法看到其资源用量。"
)
_NO_MACHINE = Phrase(
    "No machine has an exporter, so I cannot see a disk fill up.", "没有任何主机的 exporter，无法看到磁盘用量。"
)
_NO_RULE = Phrase("No alert rule in Prometheus covers {name}.", "Prometheus 中没有覆盖 {name} 的告警规则。")

_WITH_URL = Phrase(
    "Add this to `pulseagent.yaml`, with your URL:", "将以下内容加入 `pulseagent.yaml`，并改为实际地址："
)
_WITH_PATH = Phrase(
    "Add this to `pulseagent.yaml`, with your path:", "将以下内容加入 `pulseagent.yaml`，并改为实际路径："
)
_IF_OF = Phrase(
    "If it is that of {name}, add this to `pulseagent.yaml`:", "若它属于 {name}，将以下内容加入 `pulseagent.yaml`："
)
_WITH_NAME = Phrase(
    "If it is part of a component, add this to `pulseagent.yaml`, with that one's name:",
    "若它属于某个组件，将以下内容加入 `pulseagent.yaml`，并改为该组件的名称：",
)
_RUN_EXPORTER = Phrase(
    "Run `{exporter}` on its host, and add this to `prometheus.yml`:",
    "在其主机上运行 `{exporter}`，并将以下内容加入 `prometheus.yml`：",
)
_ADD_RULE = Phrase("Add this to Prometheus's rule files:", "将以下内容加入 Prometheus 的规则文件：")


def blind_spots(gathered: Gathered, site: Site, directory: Directory) -> list[BlindSpot]:
    """One of each sort first. While a source cannot be read, what it might hold is not said to be missing."""
    sorts = [_sources(gathered)]
    if not gathered.seen.blind:
        sorts += [_exporters(site), _logs(gathered, site)]
        sorts += [_rules(gathered.watched, site, directory)] if gathered.watched else []
    return [spot for spot in chain.from_iterable(zip_longest(*sorts)) if spot]


def _sources(gathered: Gathered) -> Iterator[BlindSpot]:
    if not gathered.has_metrics:
        yield BlindSpot("blind::metrics", "metrics", say(_NO_METRICS), say(_WITH_URL), mends.prometheus_source())
    if not gathered.has_logs:
        yield BlindSpot("blind::logs", "logs", say(_NO_LOG_SOURCE), say(_WITH_PATH), mends.log_source())


def _logs(gathered: Gathered, site: Site) -> Iterator[BlindSpot]:
    seen = gathered.seen
    # A cluster's pods are read only as far as a diagnosis needs, and no file would mend that.
    in_clusters = {each.component for cluster in seen.clusters for each in cluster.workloads}
    services = (look.name for look in site.of(SERVICE) if _is_own_program(look) and look.name not in in_clusters)
    silent = [name for name in services if gathered.has_logs and name not in seen.log_spans]
    for place, log in enumerate(name for name in stray_logs(seen) if name not in in_clusters):
        guess = next(iter(difflib.get_close_matches(log, silent, 1, cutoff=0.5)), None) if place < MAX_GUESSED else None
        how = say(_IF_OF, name=guess) if guess else say(_WITH_NAME)
        yield BlindSpot(
            f"blind:{log}:owner", log, say(_STRAY_LOG, name=log), how, mends.other_name(log, guess or "ITS_NAME")
        )
    for name in silent:
        yield BlindSpot(f"blind:{name}:logs", name, say(_NO_LOGS, name=name), say(_WITH_PATH), mends.log_source(name))
    for address in stray_addresses(seen):
        what, paste = say(_STRAY_ADDRESS, name=address), mends.other_name(address, "ITS_NAME")
        yield BlindSpot(f"blind:{address}:owner", address, what, say(_WITH_NAME), paste)


def _is_own_program(look: Look) -> bool:
    is_scraped = any(not target.is_exporter for target in look.component.targets)
    return is_scraped and not look.readings["process memory"] and not _MONITORING.search(look.name)


def _exporters(site: Site) -> Iterator[BlindSpot]:
    if not any(look.component.targets for look in site):
        return
    for look in site.of(*mends.EXPORTERS):
        probes = {(each.labels.get("job"), each.labels.get("instance")) for each in look.readings["probe"]}
        if all((target.job, target.instance) in probes for target in look.component.targets):
            exporter, port = mends.EXPORTERS[look.component.technology]
            addresses = (found for alias in sorted(look.component.aliases) if (found := address_of(alias)))
            host = next((each.host for each in addresses if each.port), "localhost")
            paste = mends.scrape_job(f"{look.name}-exporter", host, port, {"service": look.name})
            what, how = say(_NO_EXPORTER, title=look.title), say(_RUN_EXPORTER, exporter=exporter)
            yield BlindSpot(f"blind:{look.name}:exporter", look.name, what, how, paste)
    if not site.of(MACHINE) and not site.seen.clusters:
        paste = mends.scrape_job("node-exporter", "localhost", 9100, {})
        yield BlindSpot(
            "blind::machines", "machines", say(_NO_MACHINE), say(_RUN_EXPORTER, exporter="node_exporter"), paste
        )


def _rules(watched: Watched, site: Site, directory: Directory) -> Iterator[BlindSpot]:
    covered = _covered(watched, site, directory)
    owners: dict[str, set[str]] = {}
    for look in site:
        for target in look.component.targets:
            owners.setdefault(target.job, set()).add(look.name)
    for look in site:
        if look.name not in covered and (expression := _is_down(look, owners, directory)):
            what, paste = say(_NO_RULE, name=look.name), mends.down_rule(look.name, expression)
            yield BlindSpot(f"blind:{look.name}:rule", look.name, what, say(_ADD_RULE), paste)


def _covered(watched: Watched, site: Site, directory: Directory) -> set[str | None]:
    """A rule on an exporter's `up` does not cover what the exporter stands for. A selector may match nothing yet."""
    behind_exporters = {
        look.name
        for look in site
        if look.component.technology != MACHINE and any(each.of_exporter for each in _signs(look))
    }
    found = [(directory.target(labels) or directory.subject(labels), of_itself) for labels, of_itself in watched.series]
    found += [(subject_of({}, each, directory), is_of_itself(each)) for each in watched.selectors if "=" in each]
    return {name for name, of_itself in found if not (of_itself and name in behind_exporters)}


def _signs(look: Look) -> list[Reading]:
    """The series that best tell whether it runs."""
    own = [each for each in look.readings["up"] if not each.of_exporter or look.component.technology == MACHINE]
    return [each for each in look.readings["alive"] if each.of_exporter] or own or look.readings["probe"]


def _is_down(look: Look, owners: dict[str, set[str]], directory: Directory) -> str | None:
    """PromQL that says so, by labels that its next instance will have too."""
    if not (signs := _signs(look)):
        return None
    first = signs[0]
    metric, job = first.query.partition("{")[0], first.labels.get("job", "")
    if not metric.isidentifier():  # it pushes its metrics, and has no `up`
        return f"({first.query}) == 0"
    label = directory.naming.owner_label(first.labels)
    if owners.get(job) == {look.name}:
        series = selector({"job": job}, metric=metric)
    elif label and label not in JOB_LABELS and len({each.labels.get(label) for each in signs}) == 1:
        series = selector({"job": job, label: first.labels[label]}, metric=metric)
    else:
        series = selector(
            {"job": job}, one_of("instance", {each.labels.get("instance", "") for each in signs}), metric=metric
        )
    return f"{series} == 0 or absent({series})"
