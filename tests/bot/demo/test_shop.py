import asyncio
import glob
import json
import re
import subprocess
import sys
import time
from pathlib import Path

import aiohttp
import psutil
import pytest
import pytest_asyncio
from prometheus_client.parser import text_string_to_metric_families

from bot.demo.children import DemoError
from bot.demo.history import BAD_RELEASE, RELEASE, write_history
from bot.demo.rules import MAX_RATE, MAX_SECONDS
from bot.demo.scenarios import SCENARIOS, SERVICES
from bot.demo.shop import Shop
from tests.support import ROOT, eventually

pytestmark = pytest.mark.asyncio(loop_scope="module")


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def shop(tmp_path_factory):
    async with Shop(tmp_path_factory.mktemp("shop")) as shop:
        yield shop


async def fetch(method, url):
    async with aiohttp.request(method, url) as response:
        return response.status, await response.text()


async def metrics(shop, service):
    return (await fetch("GET", f"http://{shop.targets[service]}/metrics"))[1]


async def started_at(shop, service):
    families = {each.name: each for each in text_string_to_metric_families(await metrics(shop, service))}
    return families["process_start_time_seconds"].samples[0].value


async def customers_meet(shop, expected):
    """Place a few orders, and say whether they met `errors`, `delay` or `nothing`, as expected."""
    started = time.monotonic()
    replies = await asyncio.gather(*(fetch("POST", f"http://{shop.targets['storefront']}/orders/1") for _ in range(6)))
    if any(status >= 500 for status, _ in replies):
        return expected == "errors"
    return expected == ("delay" if time.monotonic() - started > MAX_SECONDS else "nothing")


def logs(shop):
    return {Path(file).stem: Path(file).read_text() for file in glob.glob(shop.log_glob)}  # noqa: PTH207


@pytest.mark.parametrize("name", [name for name, scenario in SCENARIOS.items() if scenario.broken])
async def test_a_fault_reaches_customers_and_a_restart_cures_it_or_not(shop, name):
    scenario = SCENARIOS[name]
    symptom = "delay" if name in ("latency", "cpu", "leak") else "errors"
    await shop.inject(scenario)
    await eventually(lambda: customers_meet(shop, symptom))
    await shop.restart(scenario.broken)
    if not scenario.restart_cures:
        assert await customers_meet(shop, symptom)
        await shop.heal()
    await eventually(lambda: customers_meet(shop, "nothing"))
    assert not re.search(r"scenario|\bfault\b(?! in the TLS)|inject|bystander|demo", "".join(logs(shop).values()))


async def test_a_failed_order_can_be_followed_through_the_logs(shop):
    await shop.inject(SCENARIOS["bad-deploy"])
    assert f'app_build_info{{version="{BAD_RELEASE}"}} 1' in await metrics(shop, "payments")
    assert await customers_meet(shop, "errors")
    await shop.heal()
    assert f'app_build_info{{version="{RELEASE}"}} 1' in await metrics(shop, "payments")
    written = logs(shop)
    request = re.findall(r"level=error .*KeyError.* request_id=(\w+)", written["payments"])[-1]
    line = re.findall(r'/app/payments/charges.py\\", line (\d+)', written["payments"])[-1]
    blame = ["git", "-C", shop.repository, "blame", "-p", f"-L{line},{line}", f"v{BAD_RELEASE}", "payments/charges.py"]
    assert b"summary Charge in the order's own currency" in await asyncio.to_thread(subprocess.check_output, blame)
    said = [json.loads(line)["msg"] for line in written["checkout"].splitlines() if request in line]
    assert said[0] == "call to payments failed: 500 Internal Server Error"
    assert re.search(rf"Z ERROR call to checkout failed: 502 .*{request}", written["storefront"])
    assert 'http_client_requests_total{status="500",upstream="payments"}' in await metrics(shop, "checkout")


async def test_a_false_alarm_and_a_bystander_harm_nobody(shop):
    await shop.inject(SCENARIOS["false-alarm"], bystander=True)
    await eventually(lambda: "ERROR export:" in logs(shop)["inventory"] and len(shop.load.recent(1)) > MAX_RATE)
    await eventually(lambda: customers_meet(shop, "nothing"))
    await shop.heal()


async def test_the_control_url_replaces_a_process(shop):
    before = await started_at(shop, "checkout")
    assert await fetch("POST", f"{shop.control_url}/services/checkout/restart") == (200, "Restarted checkout.")
    assert await started_at(shop, "checkout") > before
    assert (await fetch("POST", f"{shop.control_url}/services/cart/restart"))[0] == 404


async def test_a_service_that_cannot_start_says_why(tmp_path):
    (tmp_path / "logs" / "payments.log").mkdir(parents=True)
    with pytest.raises(DemoError, match="payments did not start: IsADirectoryError"):
        async with Shop(tmp_path):
            pass


OPEN_AND_WAIT = """
import asyncio, pathlib, sys
from bot.demo.shop import Shop
async def main():
    async with Shop(pathlib.Path(sys.argv[1])):
        print("open", flush=True)
        await asyncio.sleep(100)
asyncio.run(main())
"""


async def test_the_services_end_when_their_parent_is_killed(tmp_path):
    with subprocess.Popen([sys.executable, "-c", OPEN_AND_WAIT, tmp_path], cwd=ROOT, stdout=subprocess.PIPE) as parent:
        assert await asyncio.to_thread(parent.stdout.readline) == b"open\n"
        family = psutil.Process(parent.pid).children(recursive=True)
        parent.kill()
    assert len(family) >= len(SERVICES)
    await eventually(lambda: not [each for each in psutil.process_iter(["status"]) if alive_in(family, each)])


def alive_in(family, process):
    return process in family and process.info["status"] != psutil.STATUS_ZOMBIE


async def test_without_git_the_releases_are_still_there_to_run(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    assert await asyncio.to_thread(write_history, tmp_path) is None
    assert {path.parts[-3] for path in tmp_path.glob("*/payments/charges.py")} == {RELEASE, BAD_RELEASE}
