"""A checkup with a cluster as the only source."""

from engine.scratch import scratch_context
from tests.tools.kubernetes.shop import env, unready, waiting
from tools.diagnosis.checkup.run import checkup
from tools.diagnosis.diagnoser import Diagnoser


async def test_a_pod_that_is_starting_is_no_fault_but_an_old_fault_is(shop, connect):
    async def faults():
        cluster = connect(namespaces=[shop.namespace])
        found = await checkup(Diagnoser(logs=[cluster], feeds=[cluster], observers=[cluster]), scratch_context())
        return [(each.service, each.kind) for each in found.faults]

    await shop.serve("web", env=env(CART_URL="http://cart"))
    shop.workload("cart")
    shop.service("cart")
    await shop.report("cart", unready())
    assert await faults() == []

    shop.workload("blog")
    await shop.report("blog", waiting("InvalidImageName"), minutes_ago=10_000)
    assert await faults() == [("blog", "image.not_found")]
