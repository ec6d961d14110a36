"""The ways in which the shop can break. The alert is always the storefront's, and the cause is never there."""

from dataclasses import dataclass

SERVICES = ("storefront", "checkout", "payments", "inventory")


@dataclass(frozen=True)
class Scenario:
    name: str
    broken: str | None  # None: nothing is wrong
    description: str
    restart_cures: bool

    @property
    def bystander(self) -> str:
        """A service that has no part in it, and can be made noisy."""
        return "payments" if self.broken == "inventory" else "inventory"


SCENARIOS = {
    scenario.name: scenario
    for scenario in (
        Scenario("errors", "payments", "payments holds an expired session, and most charges fail", True),
        Scenario("latency", "inventory", "a stuck transaction makes inventory's queries wait for a lock", True),
        Scenario("crash", "payments", "payments dies and stays down", True),
        Scenario("cpu", "checkout", "checkout spends a whole core on pricing rules", True),
        Scenario("leak", "inventory", "inventory leaks memory, and slows as its heap grows", True),
        Scenario("pool", "checkout", "checkout stops returning connections, and its pool runs dry", True),
        Scenario("bad-deploy", "payments", "a new release of payments cannot read most orders", False),
        Scenario("lost-dependency", "inventory", "the cache that inventory depends on goes away", False),
        Scenario("false-alarm", None, "a sale triples the traffic, and the shop copes", False),
    )
}
