"""First steps for the faults that any service can have, however they were found."""

from engine.language import Phrase
from tools.diagnosis.words import Words, say

_STEPS = {
    "code.errors": (
        Phrase(
            "Read the error in the log of {name}, and the code that raises it.",
            "查看 {name} 日志中的错误及抛出它的代码。",
        ),
    ),
    "code.slow": (
        Phrase(
            "Take a profile or a thread dump of {name}, to see what it waits for.",
            "对 {name} 做性能剖析或线程转储，查看它在等待什么。",
        ),
    ),
    "resource.cpu": (
        Phrase(
            "Take a profile of {name}, to see what it spends its CPU on.", "对 {name} 做性能剖析，查看 CPU 消耗在何处。"
        ),
        Phrase("If the work is real, give it more CPU or more replicas.", "若负载属实，为其增加 CPU 或副本。"),
    ),
    "resource.memory": (
        Phrase("Take a heap dump of {name}, then restart it to buy time.", "先对 {name} 做堆转储，再重启以争取时间。"),
    ),
    "resource.pool": (
        Phrase("See what in {name} takes from the pool and does not give back.", "查看 {name} 中是什么占用后未归还。"),
        Phrase("A restart of {name} frees it for a while.", "重启 {name} 可暂时释放。"),
    ),
    "resource.disk": (Phrase("See what is using the disk of {name}.", "查看是什么占用了 {name} 的磁盘。"),),
    "network.delay": (
        Phrase(
            "Time the way to {name} from a caller, with ping and traceroute.",
            "从调用方用 ping 和 traceroute 测量到 {name} 的时延。",
        ),
        Phrase("Check any proxy, sidecar or traffic shaping on that way.", "检查路径上的代理、边车或流量整形。"),
    ),
    "network.loss": (
        Phrase(
            "Look for lost packets on the way to {name}, with ping and traceroute.",
            "用 ping 和 traceroute 检查到 {name} 的丢包。",
        ),
        Phrase("Check any firewall or proxy on that way.", "检查路径上的防火墙或代理。"),
    ),
    "process.down": (
        Phrase(
            "Read how {name} ended, in its log and its supervisor's.", "在 {name} 及其守护进程的日志中查看退出原因。"
        ),
        Phrase("Start {name}.", "启动 {name}。"),
    ),
    "traffic.surge": (
        Phrase(
            "Find who is sending {name} the requests, and limit them if they are unwanted.",
            "查明是谁向 {name} 发送请求，如非正常流量则限流。",
        ),
        Phrase("If they are wanted, add replicas of {name}.", "若为正常流量，为 {name} 扩容。"),
    ),
}
_LOOK = Phrase("Look at {name} first.", "先查看 {name}。")


def advice(kind: str | None, name: str) -> tuple[Words, ...]:
    return tuple(say(step, name=name) for step in _STEPS.get(kind or "", (_LOOK,)))
