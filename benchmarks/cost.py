"""CPU, memory and prompt bytes for one question and one alert, beside HolmesGPT on the same model and Prometheus.

    python -m benchmarks.cost [FOLDER_OF_A_VENV_WITH_HOLMESGPT]

The model answers at once. It makes one Prometheus query and then concludes, for either program.
"""

import asyncio
import json
import os
import re
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import aiohttp
from aiohttp import web

from tests.fakes.model import chunk
from tests.servers.prometheus import alertmanager, prometheus
from tests.support import serving

RUNS = 5
PULSEAGENT = str(Path(sys.executable).with_name("pulseagent"))
QUESTION = "Is every target up?"
LABELS = {"alertname": "TargetDown", "severity": "page", "job": "monitoring"}
HOLMES_TOOLSETS = ("skills", "core_investigation")  # its defaults that need nothing else


def next_message(body):
    tools = [tool["function"]["name"] for tool in body.get("tools", [])]
    results = [message["content"] for message in body["messages"] if message["role"] == "tool"]
    if not results and tools:
        name = next(name for name in tools if name in ("query_prometheus", "execute_prometheus_instant_query"))
        arguments = {"query": "up"} | ({} if name == "query_prometheus" else {"description": "Which targets are up"})
    elif "submit_report" in tools:
        claims = [{"text": "The target answers.", "evidence": re.findall(r"^\[(E\d+)", results[0])}]
        name, arguments = "submit_report", {"summary": "All is up.", "cause": "None.", "confidence": "low"}
        arguments |= {"claims": claims, "next_steps": []}
    else:
        return {"role": "assistant", "content": "Every target is up."}
    function = {"name": name, "arguments": json.dumps(arguments)}
    return {
        "role": "assistant",
        "tool_calls": [{"index": 0, "id": f"c{len(results)}", "type": "function", "function": function}],
    }


def model_app(sizes):
    async def complete(request):
        body = await request.json()
        sizes.append(len(await request.read()))
        message = next_message(body)
        finish = "tool_calls" if "tool_calls" in message else "stop"
        if body.get("stream"):
            events = json.dumps(chunk(**message)), json.dumps(chunk(finish)), "[DONE]"
            return web.Response(
                text="".join(f"data: {event}\n\n" for event in events), content_type="text/event-stream"
            )
        usage = {"prompt_tokens": 1, "completion_tokens": 1, "total_tokens": 2}
        choice = {"index": 0, "message": message, "finish_reason": finish}
        return web.json_response(
            {"id": "1", "object": "chat.completion", "model": "bench", "choices": [choice], "usage": usage}
        )

    app = web.Application()
    app.router.add_post("/v1/chat/completions", complete)
    return app


def measure(command, environment, folder):
    """Wall seconds, CPU seconds and peak MiB, from start to exit."""
    (folder / ".holmes" / "toolsets_status.json").unlink(missing_ok=True)  # from this cache it loses Prometheus
    started = time.monotonic()
    with (folder / "output").open("wb") as output:
        child = subprocess.Popen(
            command, env=environment, cwd=folder, stdin=subprocess.DEVNULL, stdout=output, stderr=output
        )
    _, status, usage = os.wait4(child.pid, 0)
    child.returncode = status
    assert status == 0, (folder / "output").read_text()
    return time.monotonic() - started, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def holmes_jobs(venv, folder, model, metrics, alerts):
    switches = {"ENABLE_TELEMETRY": "false", "ROBUSTA_AI": "false", "HF_HUB_OFFLINE": "1"}
    switches |= {"LITELLM_LOCAL_MODEL_COST_MAP": "True", "LITELLM_MODE": "PRODUCTION"}
    environment = switches | {"HOME": str(folder), "PATH": str(venv / "bin"), "OPENAI_API_KEY": "bench"}
    listing = "import holmes.plugins.toolsets as t; print('\\n', *(each.name for each in t.load_builtin_toolsets()))"
    names = subprocess.check_output([venv / "bin/python", "-c", listing], env=environment, text=True).splitlines()[-1]
    toolsets = {name: {"enabled": name in HOLMES_TOOLSETS} for name in names.split()}
    toolsets["prometheus/metrics"] = {"enabled": True, "config": {"prometheus_url": metrics}}
    (folder / ".holmes").mkdir()
    (folder / ".holmes/config.yaml").write_text(
        json.dumps({"model": "openai/bench", "api_base": model, "toolsets": toolsets})
    )
    holmes = str(venv / "bin/holmes")
    return {
        "HolmesGPT, question": ([holmes, "ask", "-n", QUESTION], environment),
        "HolmesGPT, alert": ([holmes, "investigate", "alertmanager", "--alertmanager-url", alerts], environment),
    }


def scraping(url):
    targets = [{"targets": [url.removeprefix("http://")]}]
    return {"scrape_configs": [{"job_name": LABELS["job"], "scrape_interval": "1s", "static_configs": targets}]}


async def main(venv, folder):
    sizes = []
    with (
        alertmanager(folder / "alertmanager") as alerts,
        prometheus(folder / "prometheus", scraping(alerts)) as metrics,
    ):
        async with serving(model_app(sizes)) as model, aiohttp.ClientSession(raise_for_status=True) as http:
            await asyncio.sleep(20)  # some history to diagnose from
            await http.post(f"{alerts}/api/v2/alerts", json=[{"labels": LABELS, "endsAt": "2100-01-01T00:00:00Z"}])
            (alert,) = await (await http.get(f"{alerts}/api/v2/alerts")).json()
            (folder / "alert.json").write_text(
                json.dumps({"alerts": [{"labels": LABELS, "startsAt": alert["startsAt"]}]})
            )
            ours = {
                "HOME": str(folder),
                "OPENAI_BASE_URL": f"{model}/v1",
                "OPENAI_MODEL": "bench",
                "PROMETHEUS_URL": metrics,
            }
            jobs = {
                "PulseAgent, --help": ([PULSEAGENT, "--help"], ours),
                "PulseAgent, question": ([PULSEAGENT, "ask", QUESTION], ours),
                "PulseAgent, alert": ([PULSEAGENT, "triage", "alert.json"], ours),
            }
            jobs |= holmes_jobs(venv, folder, f"{model}/v1", metrics, alerts) if venv else {}
            print(f"Medians of {RUNS} runs, after one that is not counted.")
            print(f"{'':22} wall s  CPU s   MiB  first request  all requests")
            for name, (command, environment) in jobs.items():
                runs = []
                for _ in range(RUNS + 1):
                    sizes.clear()
                    spent = await asyncio.to_thread(measure, command, environment, folder)
                    assert len(sizes) == (0 if "--help" in command else 2), sizes
                    runs.append((*spent, sum(sizes[:1]), sum(sizes)))
                wall, cpu, memory, first, total = map(statistics.median, zip(*runs[1:], strict=True))
                print(f"{name:22} {wall:6.2f} {cpu:6.2f} {memory:5.0f} {first:14,} {total:13,}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        asyncio.run(main(Path(sys.argv[1]).absolute() if sys.argv[1:] else None, Path(scratch)))
