"""Calls one tool from within a namespace. It starts once for each call, so it imports little."""

import asyncio
import json
import sys
from dataclasses import asdict

from engine.executor import Executor
from engine.messages import ToolCall
from engine.scratch import scratch_context
from tools.network.config import NetworkConfig
from tools.network.tools import check_icmp, network_tools


async def call(name, language, arguments):
    if name == "check_icmp":
        return [asdict(check) for check in await check_icmp()]
    executor = Executor(lambda: network_tools(NetworkConfig(public_address_url=None), ping_timeout=0.6))
    context = scratch_context(asker="tester", language=language)
    return asdict(await executor.call(ToolCall("call-1", name, arguments), context))


if __name__ == "__main__":
    print(json.dumps(asyncio.run(call(*sys.argv[1:]))))
