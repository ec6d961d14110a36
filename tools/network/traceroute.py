"""The path to a host: where it ends, and where the delay comes in."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean

from engine.language import Language, Phrase
from tools.network import icmp
from tools.network.gate import Gate, label
from tools.network.ping import UNREACHABLE, ping_by_tcp
from tools.network.wording import duration, system_reason

ROUNDS = 3
INTERVAL_SECONDS = 0.02
JUMP_MILLISECONDS = 20

REACHED = Phrase("{host} is reached at hop {hop}, in {time}.", "第 {hop} 跳到达 {host}，耗时 {time}。")
REJECTED = Phrase(
    "{host} is not reached: {router} reports it unreachable at hop {hop}.",
    "未到达 {host}：第 {hop} 跳 {router} 报告目标不可达。",
)
GOES_SILENT = Phrase(
    "{host} is not reached: the path goes silent after hop {hop} ({router}).",
    "未到达 {host}：第 {hop} 跳（{router}）之后没有响应。",
)
LOOPS = Phrase("{host} is not reached: the path loops through {router}.", "未到达 {host}：路径在 {router} 处形成环路。")
TOO_FAR = Phrase("{host} is not reached within {hop} hops. Allow more.", "{hop} 跳之内未到达 {host}。请增加最大跳数。")
ALL_SILENT = Phrase("{host} is not reached: no hop answers.", "未到达 {host}：所有跳都没有响应。")
HOP = Phrase("{number:>5}  {routers}  {time}  {loss:.0%} loss", "{number:>5}  {routers}  {time}  丢包 {loss:.0%}")
SILENT_HOP = Phrase("{number:>5}  * no answer", "{number:>5}  * 无响应")
JUMP = Phrase("The delay jumps by {time} at hop {hop} ({router}).", "延迟在第 {hop} 跳（{router}）增加了 {time}。")
HARMLESS = Phrase(
    "Silence or loss that stops short of the last hop is a router limiting its replies, not a fault.",
    "未延续到最后一跳的丢包或无响应，只是路由器限制了回应，并非故障。",
)
GRANT_RAW = Phrase(
    "No hops are shown, because traceroute needs the capability NET_RAW. To grant it: "
    "--user 0 (Docker gives it only to root), or AmbientCapabilities=CAP_NET_RAW (systemd).",
    "traceroute 需要 NET_RAW 权限，因此无法显示各跳。授权方法："
    "--user 0（Docker 只把它授予 root），或 AmbientCapabilities=CAP_NET_RAW（systemd）。",
)


@dataclass(frozen=True)
class Hop:
    number: int
    sent: int
    replies: list[icmp.Reply]

    @property
    def routers(self) -> str:
        return ", ".join(dict.fromkeys(reply.source for reply in self.replies))

    @property
    def loss(self) -> float:
        return 1 - len(self.replies) / self.sent

    @property
    def time(self) -> str:
        return duration(fmean(reply.milliseconds for reply in self.replies))


async def traceroute(gate: Gate, text: str, max_hops: int, timeout: float) -> str:
    target, language = gate.target(text), gate.language
    address = (await gate.addresses(target.host))[0]
    host = label(target.host, address)
    if not icmp.may_send(raw=True):
        return (
            f"{await ping_by_tcp(host, address, target.known_port, ROUNDS, timeout, language)}\n{GRANT_RAW(language)}"
        )
    ttls = [*range(1, max_hops + 1)] * ROUNDS
    try:
        probes = await icmp.sweep(address, ttls, interval=INTERVAL_SECONDS, timeout=timeout, raw=True)
    except OSError as error:
        return UNREACHABLE(language, host=host, reason=system_reason(error, language))
    return describe(host, probes, language)


def describe(host: str, probes: Sequence[icmp.Probe], language: Language) -> str:
    hops = _hops(probes)
    heard = [hop for hop in hops if hop.replies]
    if not heard:
        return ALL_SILENT(language, host=host)
    last = heard[-1]
    verdict = _ending(hops, heard)
    lines = [verdict(language, host=host, hop=last.number, router=last.routers, time=last.time)]
    width = max(len(hop.routers) for hop in heard)
    for hop in hops[: last.number]:
        if hop.replies:
            lines.append(
                HOP(language, number=hop.number, routers=hop.routers.ljust(width), time=hop.time, loss=hop.loss)
            )
        else:
            lines.append(SILENT_HOP(language, number=hop.number))
    if silent := hops[last.number :]:
        numbers = f"{silent[0].number}-{silent[-1].number}" if len(silent) > 1 else silent[0].number
        lines.append(SILENT_HOP(language, number=numbers))
    rise, where = _largest_rise(heard)
    if rise >= JUMP_MILLISECONDS and verdict is not REJECTED:  # a router takes seconds to give up on a host
        lines.append(JUMP(language, time=duration(rise), hop=where.number, router=where.routers))
    if verdict is REACHED and not last.loss and any(hop.loss for hop in hops):
        lines.append(HARMLESS(language))
    return "\n".join(lines)


def _hops(probes: Sequence[icmp.Probe]) -> list[Hop]:
    hops = []
    for ttl in range(1, min(icmp.path_length(probes), max(probe.ttl for probe in probes)) + 1):
        replies = [probe.reply for probe in probes if probe.ttl == ttl]
        hops.append(Hop(ttl, len(replies), [reply for reply in replies if reply]))
    return hops


def _ending(hops: list[Hop], heard: list[Hop]) -> Phrase:
    last = heard[-1]
    kinds = {reply.kind for reply in last.replies}
    if "echo" in kinds:
        return REACHED
    if "unreachable" in kinds:
        return REJECTED
    if any(hop.routers == last.routers and hop.number < last.number - 1 for hop in heard):
        return LOOPS
    return TOO_FAR if last is hops[-1] else GOES_SILENT


def _largest_rise(heard: list[Hop]) -> tuple[float, Hop]:
    """Only a delay that every later hop shares is on the path. A router may just be slow to answer for itself."""
    fastest = [min(reply.milliseconds for reply in hop.replies) for hop in heard]
    floors = [min(fastest[index:]) for index in range(len(heard))]
    rises = [floor - before for floor, before in zip(floors, [0, *floors], strict=False)]
    return max(zip(rises, heard, strict=True), key=lambda pair: pair[0])
