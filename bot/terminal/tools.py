"""`pulseagent tools` and `pulseagent call`."""

from bot.settings import Settings
from bot.terminal.output import harmless, print_json
from bot.terminal.workbench import open_workbench
from engine.messages import ToolCall


async def list_tools(settings: Settings, *, as_json: bool) -> None:
    async with open_workbench(settings, asker="terminal") as (toolbox, context):
        await toolbox.ready()
        tools = toolbox.executor.offered(context)
    if as_json:
        print_json(
            [
                {"name": t.name, "description": t.description, "parameters": t.schema, "changes": t.changes}
                for t in tools
            ]
        )
        return
    width = max(len(tool.name) for tool in tools)
    for tool in tools:
        summary = tool.description.partition("\n")[0] + (" (needs approval)" if tool.changes else "")
        print(harmless(f"{tool.name:{width}}  {summary}"))


async def call_tool(settings: Settings, name: str, arguments: str, *, as_json: bool) -> int:
    async with open_workbench(settings, asker="terminal") as (toolbox, context):
        if name not in {tool.name for tool in toolbox.executor.offered(context)}:
            await toolbox.ready()  # a ping need not wait for an MCP server that hangs
        evidence = await toolbox.executor.call(ToolCall("call", name, arguments), context)
    if as_json:
        print_json(
            {"status": evidence.status, "text": evidence.for_model(), "code": evidence.code, "link": evidence.link}
        )
    else:
        print(harmless("\n".join(filter(None, (evidence.for_model(), evidence.link)))))
    return 1 if evidence.status == "error" else 0
