"""Fetches the files that people share."""

import time
from contextlib import suppress

from aiohttp import ClientResponse
from yarl import URL

from bot.slack.api import Api, Json
from engine.language import Phrase
from tools.documents.limits import MAX_FILE_BYTES, MAX_FILE_MEGABYTES
from tools.http import read_body

DOWNLOAD_SECONDS = 120
MAX_REDIRECTS = 5
# Where Slack keeps files, besides under the API's own domain.
FILE_DOMAINS = {"slack.com": ("slack-files.com", "slack-edge.com")}

TOO_LARGE = Phrase(
    f"it is over {MAX_FILE_MEGABYTES} MB. Send the part that matters.",
    f"文件超过 {MAX_FILE_MEGABYTES} MB，请只发送相关部分。",
)
EXTERNAL = Phrase("Slack does not hold its content. Upload the file itself.", "Slack 中没有它的内容，请直接上传文件。")
SIGN_IN_PAGE = Phrase(
    "Slack sent its sign-in page instead. Add the scope `files:read` to the app, and reinstall it.",
    "Slack 返回了登录页面。请为应用添加 `files:read` 权限并重新安装。",
)
BAD_REDIRECT = Phrase(
    "Slack's redirects do not lead to it. Paste its text instead.", "Slack 的重定向没有指向该文件，请直接粘贴其内容。"
)


class Unfetchable(Exception):
    def __init__(self, why: Phrase) -> None:
        self.why = why


async def fetch(api: Api, file: Json) -> tuple[str, bytes]:
    """Its name and content."""
    if file.get("file_access") == "check_file_info":
        file = (await api.call("files.info", file=file["id"]))["file"]
    if (file.get("size") or 0) > MAX_FILE_BYTES:
        raise Unfetchable(TOO_LARGE)
    url = URL(file.get("url_private") or "")
    if file.get("is_external") or not may_have_token(url, api.url):
        raise Unfetchable(EXTERNAL)
    # By hand, because aiohttp drops the token at any other host, and Enterprise Grid's wants it.
    deadline = time.monotonic() + DOWNLOAD_SECONDS
    for _ in range(MAX_REDIRECTS + 1):
        headers = {"Authorization": f"Bearer {api.bot_token}"} if may_have_token(url, api.url) else {}
        seconds = max(1, deadline - time.monotonic())
        async with api.request("download", "GET", url, seconds, headers=headers, allow_redirects=False) as response:
            if response.status < 300:
                return file.get("name") or file["id"], await _content(response, file)
            url = _next_hop(response, api.url)
    raise Unfetchable(BAD_REDIRECT)


async def _content(response: ClientResponse, file: Json) -> bytes:
    if (content := await read_body(response, MAX_FILE_BYTES)) is None:
        raise Unfetchable(TOO_LARGE)
    # A shared file can be HTML too, but then it has the size that Slack announced.
    if response.content_type == "text/html" and len(content) != file.get("size"):
        raise Unfetchable(SIGN_IN_PAGE)
    return content


def _next_hop(response: ClientResponse, api_url: URL) -> URL:
    with suppress(KeyError, ValueError):
        url = response.url.join(URL(response.headers["Location"], encoded=True))  # it may be signed as it is spelt
        if "redir" in url.query:  # the sign-in page, which may send us on to the company's own
            raise Unfetchable(SIGN_IN_PAGE)
        if url.host and not url.user and url.scheme in ("https", api_url.scheme):
            return url
    raise Unfetchable(BAD_REDIRECT)


def may_have_token(url: URL, api_url: URL) -> bool:
    """Only the API's own domain and Slack's file domains, such as files-origin.slack.com and slack-files.com."""
    home = api_url.host or ""
    is_slacks = any(f".{url.host}".endswith(f".{domain}") for domain in (home, *FILE_DOMAINS.get(home, ())))
    return is_slacks and (url.scheme, url.port) == (api_url.scheme, api_url.port)
