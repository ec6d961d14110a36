"""Machines, by node_exporter: disks, memory, CPU and who uses it, and the network."""

from collections.abc import Iterator

from engine.language import Phrase
from tools.diagnosis import trends
from tools.diagnosis.advice import advice
from tools.diagnosis.faults import Fault, Proof
from tools.diagnosis.inspect.inspector import Inspector, Need
from tools.diagnosis.inspect.look import Look
from tools.diagnosis.inspect.process import exporter_down
from tools.diagnosis.map.sitemap import MACHINE
from tools.diagnosis.map.technology import Technology
from tools.diagnosis.observations import Reading
from tools.diagnosis.proofs import moved
from tools.diagnosis.trends import Spell
from tools.diagnosis.words import NOTHING, Words, amount, say, sentences, since

BUSY = 0.9
MAIN_USER = 0.35  # cores, or of the memory that was taken

_DOWN = Phrase(
    "The machine {name} is down or cut off{since}: nothing on it answers.",
    "主机 {name} 已宕机或失联{since}：其上没有任何服务响应。",
)
_REACH_IT = Phrase("Ping {name}, and look at its console.", "ping {name}，并查看其控制台。")
_CPU = Phrase("The CPUs of {name} are {share} busy{since}.", "{name} 的 CPU 使用率为 {share}{since}。")
_MEMORY = Phrase("The memory of {name} is {share} full{since}.", "{name} 的内存已用 {share}{since}。")
_USER = Phrase("{process} takes the most: {amount}.", "{process} 占用最多：{amount}。")
_STOP = Phrase(
    "Stop {process} on {name} or limit it, if it should not be running so.",
    "若 {name} 上的 {process} 不应如此运行，请将其停止或加以限制。",
)
_TOP = Phrase("Run top on {name}, to see what takes it.", "在 {name} 上运行 top，查看是什么在占用。")
_DISK_BUSY = Phrase(
    "The disk {device} of {name} is busy {share} of the time{since}.",
    "{name} 的磁盘 {device} 有 {share} 的时间处于繁忙状态{since}。",
)
_IOTOP = Phrase(
    "Run iotop on {name}, to see what keeps the disk busy.", "在 {name} 上运行 iotop，查看是什么在读写磁盘。"
)
_LOSS = Phrase(
    "{name} loses packets{since}: {share} of what it sends by TCP is sent again.",
    "{name} 出现丢包{since}：TCP 重传率为 {share}。",
)
_CONNTRACK = Phrase(
    "The connection table of {name} is {share} full{since}.", "{name} 的连接跟踪表已用 {share}{since}。"
)
_RAISE_CONNTRACK = Phrase(
    "Raise net.netfilter.nf_conntrack_max on {name}.", "提高 {name} 的 net.netfilter.nf_conntrack_max。"
)


def inspect(look: Look) -> Iterator[Fault]:
    yield from _down(look)
    yield from _full(look, "CPU", "resource.cpu", _CPU, 0.7 if look.is_asked_about("cpu") else BUSY)
    yield from _full(look, "memory in use", "resource.memory", _MEMORY, 0.7 if look.is_asked_about("memory") else 0.95)
    for reading, spell in look.rises("disk time", times=2, by=0.6)[:1]:
        values = {"device": reading.labels.get("device", ""), "share": _share(spell.level), "since": since(spell.since)}
        summary, steps = say(_DISK_BUSY, name=look.name, **values), [say(_IOTOP, name=look.name)]
        yield look.fault(
            "resource.disk", summary, since=spell.since, proofs=[moved(reading, spell)], steps=steps, shown=False
        )
    for reading, spell in resending(look):
        summary = say(_LOSS, name=look.name, share=_share(spell.level), since=since(spell.since))
        steps = list(advice("network.loss", look.name))
        yield look.fault(
            "network.loss", summary, since=spell.since, proofs=[moved(reading, spell)], steps=steps, shown=False
        )
    for reading, spell in look.spells("connection table", lambda share: share >= BUSY)[:1]:
        summary = say(_CONNTRACK, name=look.name, share=_share(spell.last), since=since(spell.since))
        steps, proofs = [say(_RAISE_CONNTRACK, name=look.name)], [moved(reading, spell)]
        yield look.fault(
            "resource.pool", summary, since=spell.since, proofs=proofs, steps=steps, harmful=spell.last >= 0.99
        )


def resending(look: Look) -> list[tuple[Reading, Spell]]:
    return look.rises("packets sent again", times=5, by=0.01)[:1]


def _down(look: Look) -> Iterator[Fault]:
    for reading, spell in look.spells("up", lambda up: not up)[:1]:
        tenants = look.seen.map.tenants(look.name)
        theirs = [
            trends.current(each.points, look.seen)
            for name in tenants
            for each in look.site[name].readings["up"]
            if _host(each) == _host(reading)
        ]
        if any(theirs):
            yield exporter_down(look, reading, spell)
        else:
            summary, steps = say(_DOWN, name=look.name, since=since(spell.since)), [say(_REACH_IT, name=look.name)]
            proofs = [moved(reading, spell)]
            yield look.fault(
                "process.down",
                summary,
                since=spell.since,
                proofs=proofs,
                steps=steps,
                victims=tenants,
                shown=bool(theirs),
            )


def _full(look: Look, need: str, kind: str, phrase: Phrase, bar: float) -> Iterator[Fault]:
    for reading, spell in look.spells(need, lambda share: share >= bar, least=3)[:1]:
        process, taken, proof = _main_user(look, reading, "process CPU" if need == "CPU" else "process memory")
        summary = say(phrase, name=look.name, share=_share(spell.level), since=since(spell.since))
        summary = sentences(summary, say(_USER, process=process, amount=taken) if process else NOTHING)
        is_asked = look.is_asked_about("cpu" if need == "CPU" else "memory")
        yield look.fault(
            kind,
            summary,
            since=spell.since,
            proofs=[moved(reading, spell), *proof],
            steps=[say(_STOP if process else _TOP, name=look.name, process=process)],
            harmful=spell.since is not None and spell.usual < bar - 0.2,
            shown=is_asked,
            waits_on=frozenset(
                name for name in look.seen.map.tenants(look.name) | {process} if not process or name == process
            ),
        )


def _main_user(look: Look, machine: Reading, need: str) -> tuple[str, str, list[Proof]]:
    """By process-exporter, which has a target of its own on the same host."""
    lone = len(look.site.of(MACHINE)) == 1
    groups = [each for other in look.site for each in other.readings[need] if lone or _host(each) == _host(machine)]
    floor = MAIN_USER if need == "process CPU" else 2e8
    risen = [(each, spell) for each in groups if (spell := trends.rise(each.points, look.seen, times=1.5, by=floor))]
    steady = [(each, spell) for each in groups if (spell := trends.spell(each.points, lambda v: v >= floor, look.seen))]
    if not (found := risen or steady):
        return "", "", []
    reading, spell = max(found, key=lambda pair: pair[1].level)
    process = reading.labels.get("groupname", "")
    return process, amount(round(spell.level, 2), reading.unit), [moved(reading, spell, Words(process, process))]


def _host(reading: Reading) -> str:
    return reading.labels.get("instance", "").rpartition(":")[0]


def _share(share: float) -> str:
    return amount(round(share, 2), "ratio")


INSPECTOR = Inspector(
    each=inspect,
    technology=Technology(
        MACHINE, "machine", signs=("node_uname_info", "node_memory_MemTotal_bytes", "node_exporter_build_info")
    ),
    needs=[
        # What runs at a low priority gives way, and so takes nothing from anyone.
        Need(
            "CPU",
            "1 - avg without (cpu) (sum without (mode)"
            ' (rate(node_cpu_seconds_total{$mine,mode=~"idle|iowait|nice"}[$span])))',
            "fullness",
        ),
        Need(
            "memory in use", "1 - node_memory_MemAvailable_bytes{$mine} / node_memory_MemTotal_bytes{$mine}", "fullness"
        ),
        Need("disk time", "rate(node_disk_io_time_seconds_total{$mine}[$span])", "fullness"),
        Need(
            "packets sent again",
            "rate(node_netstat_Tcp_RetransSegs{$mine}[$span]) / (rate(node_netstat_Tcp_OutSegs{$mine}[$span]) > 10)",
            "ratio",
        ),
        Need(
            "connection table", "node_nf_conntrack_entries{$mine} / node_nf_conntrack_entries_limit{$mine}", "fullness"
        ),
        Need(
            "process CPU", "sum without (mode) (rate(namedprocess_namegroup_cpu_seconds_total{$mine}[$span]))", "cores"
        ),
        Need("process memory", 'namedprocess_namegroup_memory_bytes{$mine,memtype="resident"}', "bytes"),
    ],
)
