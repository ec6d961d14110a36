"""Files, for the model or for code to read."""

from aiohttp import BodyPartReader, web
from aiohttp.http import HttpProcessingError

from bot.store.files import TooManyFiles
from bot.web.sessions import open_session, session_in_path
from bot.web.state import APP, LOAD
from bot.web.waiting_uploads import WaitingUploads
from bot.web.wire import Refusal, arriving, collect, reply
from tools.documents.limits import MAX_FILE_BYTES, MAX_FILE_MEGABYTES

UPLOAD_SECONDS = 600
MAX_FIELD_BYTES = 1000
FORM_BYTES = 10_000  # what a form adds to its file
TOO_LARGE = f"The file is larger than {MAX_FILE_MEGABYTES} MB."
USAGE = "Send multipart/form-data with one `file` and, if you have one, a `session_id`."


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
            async with store.transaction(lock=session.id):
                name = await store.files(session.id).save(filename, content)
                await WaitingUploads(store, session.id).add([name])
        except TooManyFiles as error:
            raise Refusal(413, f"It was not kept: {error}.") from None
    return reply({"session_id": session.id, "name": name, "size": len(content)})


async def detach(request: web.Request) -> web.Response:
    """Keep an upload out of the session's next message."""
    session = await session_in_path(request)
    await WaitingUploads(request.app[APP].store, session.id).drop(request.query.get("name", ""))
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
                fields["session_id"] = await _content(part, MAX_FIELD_BYTES, "session_id: is too long")
    except (ValueError, AssertionError, HttpProcessingError):  # each is a way in which aiohttp says so
        raise Refusal(400, f"The form is malformed. {USAGE}") from None
    if not filename:
        raise Refusal(400, f"There is no file. {USAGE} With curl: -F file=@app.log")
    if not fields["file"]:
        raise Refusal(400, "The file is empty.")
    return filename, fields["file"], fields.get("session_id", b"").decode(errors="replace").strip() or None


async def _content(part: BodyPartReader, most: int, too_large: str) -> bytes:
    async def read(size: int) -> bytes:
        chunk = b""
        while not chunk and not part.at_eof():  # a chunk can be empty before the end
            chunk = await part.read_chunk(size)
        return chunk

    return await collect(read, most, too_large)
