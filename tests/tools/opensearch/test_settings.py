import pytest
from aiohttp import web
from pydantic import ValidationError

from engine.scratch import scratch_context
from tests.support import free_port, serving
from tests.tools.logs.samples import files, line, window, write
from tools.logs.search import search
from tools.opensearch.config import OpenSearchConfig
from tools.opensearch.source import OpenSearch
from tools.registry import source_config

URL = "http://127.0.0.1:9200"


@pytest.mark.parametrize(
    "typed",
    [
        {"url": f" {URL}/ ", "index": "app-*, far:logs-*,"},
        {"url": URL, "index": ["app-*", " far:logs-* "], "type": "Elasticsearch"},
        {"url": f"{URL}/app-*,far:logs-*"},
        {"url": f"{URL}/app-*,far:logs-*/_search"},
    ],
)
def test_indices_as_people_type_them(typed):
    config = source_config({"type": "opensearch"} | typed)
    assert (config.url, config.index) == (URL, ["app-*", "far:logs-*"])


@pytest.mark.parametrize("url", [f"{URL}/search", "http://bot:p*ss@127.0.0.1:9200"])
def test_a_proxys_path_or_a_password_is_no_index(url):
    assert (OpenSearchConfig(url=url).url, OpenSearchConfig(url=url).index) == (url, [])


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        *(({"index": index}, "is not the name of an index") for index in ("a/_doc", "a?b", "..", "_cluster", "a b")),
        ({"url": f"{URL}/a*", "index": "b"}, "both in `url` and in `index`"),
        ({"username": "bot"}, "go together"),
        ({"api_key": "k", "url": "http://bot:pw@127.0.0.1"}, "only one of"),
        ({"api_key": "k", "headers": {"authorization": "Bearer t"}}, "only one of"),
        ({"api_key": "a\nb"}, "line break"),
        ({"fields": {"sevrity": "x"}}, "sevrity"),
        ({"url": "127.0.0.1:9200"}, "starts with http"),
    ],
)
def test_bad_settings_name_the_cause(typed, why):
    with pytest.raises(ValidationError, match=why):
        OpenSearchConfig(**{"url": URL} | typed)


async def failure_beside_a_file(url, folder):
    source = OpenSearch("os", OpenSearchConfig(url=url))
    other = files(write(folder / "cart.log", [line(1, "no room", "ERROR")]))
    try:
        found = await search([source, other], window(), scratch_context())
        [check] = await source.check()
    finally:
        await source.close()
    assert [each.example for each in found.templates] == ["no room"]
    assert (check.state, found.failures) == ("failed", [f"os: {check.detail}"])
    return check.detail


async def test_a_dead_server_is_named_and_the_search_goes_on(tmp_path):
    assert "connection refused" in await failure_beside_a_file(f"http://127.0.0.1:{free_port()}", tmp_path)


@pytest.mark.parametrize(
    ("status", "text", "why"),
    [
        *((200, text, "Is the URL right?") for text in ("", "[]", "{}", '{"indices": ["a"], "fields": []}', "<html>")),
        (404, '{"statusCode": 404, "error": "Not Found"}', "HTTP 404"),
        (502, '{"error": {"root_cause": ["?"], "reason": 5}}', "HTTP 502"),
    ],
)
async def test_another_kind_of_server_is_named(tmp_path, status, text, why):
    async def answer(request):
        return web.Response(status=status, text=text)

    app = web.Application()
    app.router.add_route("*", "/{path:.*}", answer)
    async with serving(app) as url:
        assert why in await failure_beside_a_file(url, tmp_path)
