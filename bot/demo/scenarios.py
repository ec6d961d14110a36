"""The ways in which the shop can break. The alert is always the storefront's, and the cause is never there."""

from dataclasses import dataclass

from engine.language import Phrase

SERVICES = ("storefront", "checkout", "payments", "inventory")


@dataclass(frozen=True)
class Scenario:
    name: str
    broken: str | None  # None: nothing is wrong
    description: Phrase
    restart_cures: bool

    @property
    def bystander(self) -> str:
        """A service that has no part in it, and can be made noisy."""
        return "payments" if self.broken == "inventory" else "inventory"


SCENARIOS = {
    scenario.name: scenario
    for scenario in (
        Scenario(
            "errors",
            "payments",
            Phrase("payments holds an expired session, and most charges fail", "payments 的会话已过期，大部分扣款失败"),
            True,
        ),
        Scenario(
            "latency",
            "inventory",
            Phrase(
                "a stuck transaction makes inventory's queries wait for a lock",
                "一个卡住的事务使 inventory 的查询等待锁",
            ),
            True,
        ),
        Scenario("crash", "payments", Phrase("payments dies and stays down", "payments 崩溃且未能恢复"), True),
        Scenario(
            "cpu",
            "checkout",
            Phrase("checkout spends a whole core on pricing rules", "checkout 的定价规则占满一个 CPU 核"),
            True,
        ),
        Scenario(
            "leak",
            "inventory",
            Phrase("inventory leaks memory, and slows as its heap grows", "inventory 内存泄漏，并随之变慢"),
            True,
        ),
        Scenario(
            "pool",
            "checkout",
            Phrase("checkout stops returning connections, and its pool runs dry", "checkout 不再归还连接，连接池耗尽"),
            True,
        ),
        Scenario(
            "bad-deploy",
            "payments",
            Phrase("a new release of payments cannot read most orders", "payments 的新版本无法读取大部分订单"),
            False,
        ),
        Scenario(
            "lost-dependency",
            "inventory",
            Phrase("the cache that inventory depends on goes away", "inventory 依赖的缓存停止服务"),
            False,
        ),
        Scenario(
            "false-alarm",
            None,
            Phrase("a sale triples the traffic, and the shop copes", "促销使流量增至三倍，商店应付自如"),
            False,
        ),
    )
}
