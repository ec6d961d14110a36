"""A repository behind each kind of source, and a deploy of it that ends in errors."""

from collections import Counter
from contextlib import AsyncExitStack, asynccontextmanager
from datetime import UTC, datetime, timedelta
from types import SimpleNamespace

from engine.scratch import scratch_context
from tests.fakes.forges import PAGE, TOKEN, FakeGitHub, FakeGitLab
from tests.support import call_tool, serving
from tools.change import Change
from tools.commits.tools import code_tools
from tools.connections import Connections
from tools.diagnosis.config import DiagnosisConfig
from tools.diagnosis.explain.commits import commits_behind
from tools.diagnosis.faults import Fault
from tools.diagnosis.inspect.look import Site
from tools.diagnosis.map.directory import Directory
from tools.diagnosis.map.naming import Naming
from tools.diagnosis.map.nearness import Nearness
from tools.diagnosis.observations import Complaint, Observations
from tools.diagnosis.observe.enquiry import Enquiry
from tools.diagnosis.words import Words
from tools.logs.record import Level
from tools.registry import source_config
from tools.window import Window

KINDS = ("git", "github", "gitlab")
NOW = datetime(2026, 9, 1, 12, tzinfo=UTC)
DEPLOYED = NOW - timedelta(seconds=60)

CHARGES = """def charge(order):
    currency = currency_of(order)
    return {"cents": order["cents"], "currency": currency}


def currency_of(order):
    return order.get("currency_code", "EUR")


def label(order):
    return "SHOP " + order["sku"]
"""
BROKEN = CHARGES.replace('order.get("currency_code", "EUR")', 'order["currency_code"]')
TRACE = """unhandled exception
Traceback (most recent call last):
  File "/usr/lib/python3.11/site-packages/flask/app.py", line 880, in dispatch
    return view()
  File "/app/payments/charges.py", line 2, in charge
    currency = currency_of(order)
  File "/app/payments/charges.py", line 7, in currency_of
    return order["currency_code"]
KeyError: 'currency_code'"""


def bad_release(repo, under=""):
    """From v1.0.0 to v1.1.0: the culprit, then a commit to the same file, then one to another."""
    path = f"{under}payments/charges.py"
    repo.commit("Begin", {path: CHARGES, f"{under}payments/fees.py": "RATE = 1\n"}, tag="v1.0.0")
    repo.commit("Require a currency", {path: BROKEN})
    repo.commit("Shorten labels", {path: BROKEN.replace("SHOP ", "S ")}, by="support team")
    repo.commit("Raise the fee", {f"{under}payments/fees.py": "RATE = 2\n"}, by="finance team", tag="v1.1.0")
    return repo.save()


@asynccontextmanager
async def source_of(kind, repo, **settings):
    """Yields the source, its stand-in if it has one, and a way to call its tools."""
    async with AsyncExitStack() as stack:
        forge = None
        if kind == "git":
            where = {"repository": str(repo.folder), "link_url": f"{PAGE}/acme/shop"}
        else:
            forge = (FakeGitHub if kind == "github" else FakeGitLab)({"acme/shop": repo})
            url = await stack.enter_async_context(serving(forge.app))
            where = {"repository": "acme/shop", "url": url, "token": TOKEN}
        connections = Connections()
        connections.open({"code": source_config({"type": kind, "wait": 15} | where | settings)})
        stack.push_async_callback(connections.close)

        async def call(name, **arguments):
            return await call_tool(code_tools(connections.all), name, **{"service": "payments"} | arguments)

        yield SimpleNamespace(source=connections.all[0], forge=forge, call=call)


def deployed(*errors, before="1.0.0", after="1.1.0", service="payments", old_errors=()):
    """`errors` begin with the deploy, and `old_errors` have come all along."""
    seen = Observations(NOW.timestamp(), 300, service, step=5)
    for name in (service, "cart"):
        seen.map.add(name)
    seen.changes.append(Change(service, "deployed", DEPLOYED, before=before, after=after))
    seen.log_spans[service] = (seen.at - 900, seen.at)
    for texts, since in ((errors, 55), (old_errors, 900)):
        for text in texts:
            lines = text.splitlines()
            example = " | ".join(dict.fromkeys([lines[0], lines[-1]]))
            times = Counter(range(int(seen.at) - since, int(seen.at)))
            seen.complaints.append(Complaint(service, lines[0], example, Level.ERROR, per_second=times, trace=text))
    return seen


async def look_back(source, seen, language="en"):
    """Returns the gaps."""
    window, directory = Window(NOW - timedelta(minutes=5), NOW), Directory(seen.map, Naming(DiagnosisConfig()))
    nearness, context = Nearness.to(seen.service, seen.map), scratch_context(language=language)
    return await source.look_back(seen, Enquiry(window, window, directory, nearness, context))


async def ranking(source, seen, kind="code.errors", summary="It fails."):
    """Each commit's subject with its best tie, in order."""
    assert await look_back(source, seen) == []
    fault = Fault(kind, seen.service, Words(summary, summary), seen.at - 55, (), (), deploy=seen.changes[0])
    release, ranked = commits_behind(fault, Site(seen, []))
    assert not release.problem
    return [(each.commit.subject, each.ties[0].words.en if each.ties else None) for each in ranked]
