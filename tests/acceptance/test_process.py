"""Starting, stopping and restarting the real process."""

import asyncio
import json
import subprocess
import sys

from tests.acceptance.process import PULSEAGENT, environment, pulseagent_run
from tests.fakes.model import fake_model, says
from tests.fakes.slack import fake_slack
from tests.support import eventually


async def test_sigterm_lets_an_answer_finish_and_a_thread_keeps_its_history_over_the_restart():
    script = [says("The cache was cold, and it has warmed up since.", delay=0.5), says("As I said.")]
    async with fake_slack() as slack, fake_model(script) as model:
        settings = slack.env | {"OPENAI_BASE_URL": model.url, "OPENAI_MODEL": model.name}
        async with pulseagent_run(**settings) as server:
            question = await slack.mention("why was it slow?")
            await eventually(lambda: model.requests)
        assert server.process.returncode == 0
        assert slack.said_in(question) == "The cache was cold, and it has warmed up since."

        async with pulseagent_run(**settings):
            await slack.say("why, again?", thread=question)
            await eventually(lambda: "As I said." in slack.said_in(question))
        assert "The cache was cold" in str(model.requests[1]["messages"])


async def test_a_token_that_slack_rejects_is_one_plain_line_and_status_2():
    async with fake_slack() as slack:
        variables = environment(**slack.env | {"SLACK_BOT_TOKEN": "xoxb-wrong-0123456789", "PULSE_PORT": 0})
        variables["PULSE_LOG_LEVEL"] = "warning"
        done = await asyncio.to_thread(
            subprocess.run, [*PULSEAGENT, "run"], env=variables, capture_output=True, text=True
        )
    assert done.returncode == 2
    (line,) = done.stderr.splitlines()
    assert "SLACK_BOT_TOKEN" in line


def test_the_demo_closes_the_loop_from_logs_alone_on_a_machine_with_no_servers():
    command = [*PULSEAGENT, "demo", "--scenario", "pool", "--yes", "--json"]
    done = subprocess.run(command, env=environment(PATH=sys.prefix + "/bin"), capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    report = json.loads(done.stdout)
    assert report["broken"] == report["suspects"][0]["service"] == "checkout"
    assert report["action"] == {
        "name": "restart_service",
        "arguments": {"service": "checkout"},
        "state": "done",
        "verdict": "held",
    }
    assert "has only the shop's logs" in done.stderr
