import pytest

from engine.executor import Executor
from engine.memory.note import Note
from engine.memory.notebook import Notebook
from engine.scratch import scratch_context
from tests.support import call_tool
from tools.memory import memory_tools

LAG = {"title": "Kafka lag", "description": "Consumers are behind.", "body": "Add consumers.\npassword=hunter2-hunter2"}


@pytest.fixture
def notebook(tmp_path):
    return Notebook(tmp_path)


@pytest.fixture
def tools(notebook):
    return memory_tools(notebook, None)


async def propose(tools, context):
    await call_tool(tools, "save_memory", context, **LAG)
    return context.approver.proposals[-1]


async def test_a_note_is_saved_only_after_a_yes_and_says_where_it_came_from(notebook, tools):
    context = scratch_context(asker="U1", link="https://chat.test/thread/1")
    proposal = await propose(tools, context)
    assert proposal.plan.exactly == "Kafka lag\nConsumers are behind.\n\nAdd consumers.\npassword=[redacted]"
    assert proposal.plan.approvers is None
    assert await notebook.all() == []
    assert (await Executor(lambda: tools).carry_out(proposal, context)).text == "Saved as kafka-lag.md."
    recalled = await call_tool(tools, "recall_memory", query="kafka is lagging")
    assert recalled.summary == "Notes: kafka-lag.md"
    assert "Saved by U1. From https://chat.test/thread/1\nConsumers are behind.\nAdd consumers." in recalled.text


async def test_no_note_is_overwritten_unless_the_card_said_so(notebook, tools):
    context, executor = scratch_context(asker="U1"), Executor(lambda: tools)
    stale = await propose(tools, context)
    await notebook.save(Note(title="Kafka lag", body="Written meanwhile."))
    assert (await executor.carry_out(stale, context)).code == "ERR_CHANGED"
    fresh = await propose(tools, context)
    assert "kafka-lag.md" in fresh.plan.risk
    await executor.carry_out(fresh, context)
    assert [(note.description, note.source) for note in await notebook.all()] == [(LAG["description"], "scratch")]


async def test_triage_cannot_save_and_an_empty_note_is_refused(tools):
    assert (await call_tool(tools, "save_memory", scratch_context(), **LAG)).code == "ERR_UNKNOWN_TOOL"
    assert (await call_tool(tools, "save_memory", **LAG | {"body": " "})).code == "ERR_BAD_ARGUMENTS"


async def test_a_long_note_is_cut_but_kept_and_no_note_is_a_finding(notebook, tools):
    await notebook.save(Note(title="Kafka lag", body="A step.\n" * 5000 + "The last step."))
    recalled = await call_tool(tools, "recall_memory", query="KafkaLag")
    assert len(recalled.text) < 13_000
    assert recalled.detail.endswith("The last step.")
    assert (await call_tool(tools, "recall_memory", query="lunch")).status == "empty"


async def test_a_long_note_for_many_alerts_opens_at_the_one_asked_about(notebook, tools):
    body = "One for each.\n\n## DiskFull\n" + "Prune.\n" * 5000 + "## VaultSealed\nUnseal it."
    await notebook.save(Note(title="Alerts", body=body))
    recalled = await call_tool(tools, "recall_memory", query="VaultSealed")
    assert "Unseal it." in recalled.text
    assert "Prune." not in recalled.text
    assert "Prune." in recalled.detail
