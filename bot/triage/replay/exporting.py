"""An incident's file, from what the store has kept."""

import asyncio
import gzip
import time
from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.incidents.incident import Incident
from bot.store.observations import MAX_ROUND_BYTES, MAX_TOTAL_BYTES, Kept, State
from bot.store.store import Store
from bot.triage.history import report_of
from bot.triage.replay.reading import Refused, parsed
from bot.triage.replay.recording import Recording
from bot.triage.replay.redaction import redacted
from bot.triage.replay.renaming import with_names_replaced
from bot.triage.replay.writing import MAX_BYTES, TooLarge, written
from engine.language import Phrase
from tools.diagnosis.inspect.inspector import Inspector

WAIT_SECONDS = 15  # from its report, for a round that is still being stored

JOINED = Phrase("It became part of incident {id}. Export that one.", "它已并入事件 {id}，请导出该事件。")
NOT_YET = Phrase("It has no report yet, and so no observations.", "它还没有报告，因此没有观测数据。")
NO_ROUND = Phrase("It has no round {round}: its last is {last}.", "它没有第 {round} 轮，最后一轮是第 {last} 轮。")
OLDER = Phrase(
    "It was diagnosed by an earlier version of PulseAgent, which kept no observations.",
    "它由较早版本的 PulseAgent 诊断，当时不保存观测数据。",
)
_WHY_NOT: dict[State, Phrase] = {
    "waiting": Phrase(
        "Its observations have not been stored: the server stopped first, or is still busy.",
        "其观测数据尚未保存：服务器已先停止，或仍在忙碌。",
    ),
    "busy": Phrase(
        "Its observations were not kept: too many incidents came at once.", "其观测数据未保存：同时到来的事件过多。"
    ),
    "too large": Phrase(
        f"Its observations were too large to keep: over {MAX_BYTES // 10**6} MB,"
        f" or {MAX_ROUND_BYTES // 10**6} MB when compressed.",
        f"其观测数据过大，未保存：超过 {MAX_BYTES // 10**6} MB，或压缩后超过 {MAX_ROUND_BYTES // 10**6} MB。",
    ),
    "failed": Phrase(
        "Its observations could not be stored. The server's log says why, under observations_not_kept.",
        "其观测数据未能保存，原因见服务器日志中的 observations_not_kept。",
    ),
    "crowded out": Phrase(
        f"Its observations were deleted to keep all incidents' within {MAX_TOTAL_BYTES // 10**6} MB.",
        f"为使所有事件的观测数据不超过 {MAX_TOTAL_BYTES // 10**6} MB，其观测数据已被删除。",
    ),
    "expired": Phrase(
        "Its observations were deleted, being older than PULSE_RETENTION_DAYS.",
        "其观测数据已超过 PULSE_RETENTION_DAYS，已被删除。",
    ),
}


@dataclass(frozen=True)
class Exported:
    content: bytes
    holds: str


async def export(
    store: Store,
    incident: Incident,
    turn: int | None = None,
    *,
    replace_names: bool = False,
    plugins: Sequence[Inspector] = (),
) -> Exported:
    """Its last round, unless another is named. Raises `Refused`."""
    turn = turn or incident.round
    content = await _content(store, incident, turn)
    # The incident keeps only its last report. Of an earlier round, there is the one that code wrote.
    report = await report_of(incident, store) if turn == incident.round else None

    def unpacked() -> Recording:
        recording = parsed(gzip.decompress(content))
        return redacted(replace(recording, report=report or recording.report, votes=incident.votes))

    recording = await asyncio.to_thread(unpacked)
    if replace_names:
        recording = await with_names_replaced(recording, plugins)
    try:
        return Exported(await asyncio.to_thread(written, recording), recording.holds)
    except TooLarge:
        raise Refused(_WHY_NOT["too large"]) from None


async def _content(store: Store, incident: Incident, turn: int) -> bytes:
    if incident.report is None:
        raise Refused(JOINED, id=incident.joined) if incident.joined else Refused(NOT_YET)
    if turn > incident.round:
        raise Refused(NO_ROUND, round=turn, last=incident.round)
    while _is_coming(kept := await store.observations.get(incident.id, turn)):  # noqa: ASYNC110 (another process's work)
        await asyncio.sleep(0.1)
    if kept is None:
        raise Refused(OLDER)
    if kept.content is None:
        raise Refused(_WHY_NOT[kept.state])
    return kept.content


def _is_coming(kept: Kept | None) -> bool:
    return kept is not None and kept.state == "waiting" and abs(time.time() - kept.at) < WAIT_SECONDS
