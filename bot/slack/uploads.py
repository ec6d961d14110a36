"""Fetches the files that people share."""

from yarl import URL

from bot.slack.api import Api, Json
from engine.language import Phrase
from tools.documents.limits import MAX_FILE_BYTES, MAX_FILE_MEGABYTES
from tools.http import read_body

DOWNLOAD_SECONDS = 120

TOO_LARGE = Phrase(
    f"it is over {MAX_FILE_MEGABYTES} MB. Send the part that matters.",
    f"文件超过 {MAX_FILE_MEGABYTES} MB，请只发送相关部分。",
)
ELSEWHERE = Phrase("Slack does not hold its content. Upload the file itself.", "Slack 中没有它的内容，请直接上传文件。")
SIGN_IN_PAGE = Phrase(
    "Slack sent its sign-in page instead. Add the scope `files:read` to the app, and reinstall it.",
    "Slack 返回了登录页面。请为应用添加 `files:read` 权限并重新安装。",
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
    url = file.get("url_private") or ""
    if file.get("is_external") or not may_have_token(URL(url), api.url):
        raise Unfetchable(ELSEWHERE)
    options = {"headers": {"Authorization": f"Bearer {api.bot_token}"}, "allow_redirects": False}
    async with api.request("download", "GET", url, DOWNLOAD_SECONDS, **options) as response:
        if (content := await read_body(response, MAX_FILE_BYTES)) is None:
            raise Unfetchable(TOO_LARGE)
        # A shared file can be HTML too, but then it has the size that Slack announced.
        if response.status != 200 or (response.content_type == "text/html" and len(content) != file.get("size")):
            raise Unfetchable(SIGN_IN_PAGE)
    return file.get("name") or file["id"], content


def may_have_token(url: URL, api_url: URL) -> bool:
    """Only the API's own origin, and the file host beside it: files.slack.com for slack.com."""
    places = (api_url.host, f"files.{api_url.host}")
    return url.host in places and (url.scheme, url.port) == (api_url.scheme, api_url.port)
