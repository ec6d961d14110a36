"""Files, for the model or for code to read."""

from aiohttp import BodyPartReader, web
from aiohttp.http import HttpProcessingError

from bot.store.files import MAX_FILES, MAX_SESSION_BYTES, TooManyFiles
from bot.web.sessions import open_session, session_in_path
from bot.web.state import APP, LOAD
from bot.web.waiting_uploads import WaitingUploads
from bot.web.wire import Refusal, arriving, collect, reply
from engine.language import Phrase
from tools.documents.limits import MAX_FILE_BYTES, MAX_FILE_MEGABYTES

UPLOAD_SECONDS = 600
MAX_FIELD_BYTES = 1000
FORM_BYTES = 10_000  # what a form adds to its file

TOO_LARGE = Phrase(f"The file is larger than {MAX_FILE_MEGABYTES} MB.", f"文件超过 {MAX_FILE_MEGABYTES} MB。")
USAGE = Phrase(
    "Send multipart/form-data with one `file` and, if you have one, a `session_id`.",
    "请以 multipart/form-data 发送一个 `file`，可附带 `session_id`。",
)
MALFORMED = Phrase(f"The form is malformed. {USAGE.en}", f"表单格式有误。{USAGE.zh}")
NO_FILE = Phrase(
    f"There is no file. {USAGE.en} With curl: -F file=@app.log", f"没有文件。{USAGE.zh}使用 curl 时：-F file=@app.log"
)
EMPTY = Phrase("The file is empty.", "文件是空的。")
LONG_ID = Phrase("session_id: is too long", "session_id：太长")
NOT_KEPT = Phrase("It was not kept: {why}.", "文件未保存：每个对话最多保存 {files} 个文件，共 {megabytes} MB。")


async def upload(request: web.Request) -> web.Response:
    """Multipart: `file`, `session_id`?. The file is read with the session's next message."""
    store = request.app[APP].store
    if (request.content_length or 0) > MAX_FILE_BYTES + FORM_BYTES:
        raise Refusal(413, TOO_LARGE)
    with request.app[LOAD].uploads.take():
        async with arriving(UPLOAD_SECONDS):
            filename, content, session_id = await _read_form(request)
        session = await open_session(request, session_id)
        try:
            name = await WaitingUploads(store, session.id).receive(filename, content)
        except TooManyFiles as error:
            raise Refusal(413, NOT_KEPT, why=error, files=MAX_FILES, megabytes=MAX_SESSION_BYTES // 10**6) from None
    return reply({"session_id": session.id, "name": name, "size": len(content)})


async def detach(request: web.Request) -> web.Response:
    """Take back an upload that has not been sent."""
    session = await session_in_path(request)
    await WaitingUploads(request.app[APP].store, session.id).discard(request.query.get("name", ""))
    return reply({})


async def _read_form(request: web.Request) -> tuple[str, bytes, str | None]:
    if request.content_type != "multipart/form-data":
        raise Refusal(400, USAGE)
    filename, fields = "", dict[str, bytes]()
    try:
        async for part in await request.multipart():
            if not isinstance(part, BodyPartReader) or part.name not in {"file", "session_id"} - fields.keys():
                raise Refusal(400, USAGE)
            if part.name == "file":
                filename, fields["file"] = part.filename or "", await _content(part, MAX_FILE_BYTES, TOO_LARGE)
            else:
                fields["session_id"] = await _content(part, MAX_FIELD_BYTES, LONG_ID)
    except (ValueError, AssertionError, HttpProcessingError):  # each is a way in which aiohttp says so
        raise Refusal(400, MALFORMED) from None
    if not filename:
        raise Refusal(400, NO_FILE)
    if not fields["file"]:
        raise Refusal(400, EMPTY)
    return filename, fields["file"], fields.get("session_id", b"").decode(errors="replace").strip() or None


async def _content(part: BodyPartReader, most: int, too_large: Phrase) -> bytes:
    async def read(size: int) -> bytes:
        chunk = b""
        while not chunk and not part.at_eof():  # a chunk can be empty before the end
            chunk = await part.read_chunk(size)
        return chunk

    return await collect(read, most, too_large)
