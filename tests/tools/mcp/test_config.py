import pytest
from pydantic import ValidationError

from tools.mcp.config import ClsConfig, McpServerConfig

URL = "http://127.0.0.1:3000"


@pytest.mark.parametrize(
    ("entry", "transport", "url"),
    [
        ({"command": "npx", "args": ["-y", "server"], "autoApprove": [], "alwaysAllow": ["x"]}, "stdio", None),
        (
            {"name": "cls", "type": "stdio", "isActive": True, "command": "npx", "baseUrl": "", "env": None},
            "stdio",
            None,
        ),
        ({"type": "sse", "baseUrl": f"{URL}/events", "description": "logs"}, "sse", f"{URL}/events"),
        ({"url": f"{URL}/sse?key=1"}, "sse", f"{URL}/sse?key=1"),
        ({"serverUrl": f" {URL}/mcp/ "}, "http", f"{URL}/mcp/"),
        ({"type": "streamableHttp", "url": f"{URL}/sse"}, "http", f"{URL}/sse"),
        ({"transport": "Streamable-HTTP", "url": URL}, "http", URL),
        ({"transportType": "SSE", "url": URL}, "sse", URL),
    ],
)
def test_entries_of_other_clients_are_understood(entry, transport, url):
    config = McpServerConfig.model_validate(entry)
    assert (config.transport, config.url, config.disabled, config.allow) == (transport, url, False, [])


def test_values_that_yaml_does_not_read_as_text_become_text():
    config = McpServerConfig.model_validate({"command": "x", "args": ["-p", 80], "env": {"DEBUG": True, "PORT": 3000}})
    assert (config.args, config.env) == (["-p", "80"], {"DEBUG": "true", "PORT": "3000"})


@pytest.mark.parametrize(("written", "seconds"), [(300, 300), (30_000, 30)])
def test_a_timeout_in_milliseconds_is_recognised(written, seconds):
    assert McpServerConfig(command="x", timeout=written).timeout == seconds


@pytest.mark.parametrize(
    ("entry", "message"),
    [
        ({}, "needs a command or a url"),
        ({"command": "x", "url": URL}, "has both"),
        ({"command": "x", "type": "sse"}, "needs a url"),
        ({"url": "127.0.0.1:3000"}, "starts with http"),
        ({"url": URL, "type": "websocket"}, "'stdio', 'http' or 'sse'"),
        ({"url": URL, "chanels": ["#db"]}, "did you mean channels"),
        ({"url": URL, "Allow": ["x"]}, "did you mean allow"),
    ],
)
def test_a_bad_entry_says_why(entry, message):
    with pytest.raises(ValidationError, match=message):
        McpServerConfig.model_validate(entry)


def test_cls_takes_one_topic_or_several():
    assert ClsConfig.model_validate({"type": "cls", "region": "r", "topic": "shop"}).topics == ["shop"]
    assert ClsConfig.model_validate({"type": "cls", "region": "r", "topics": ["a", "b"]}).topics == ["a", "b"]
