"""An incident as a file to download."""

from aiohttp import web

from bot.triage.replay.exporting import export
from bot.triage.replay.reading import Refused
from bot.triage.replay.replaying import plugins_among
from bot.web.incidents import MAX_ID, incident_at, number_in
from bot.web.state import APP, LOAD
from bot.web.wire import Refusal
from engine.language import Phrase

BAD_NAMES = Phrase("names: must be real or replaced", "names：必须是 real 或 replaced")


async def export_incident(request: web.Request) -> web.Response:
    """An incident's observations, redacted, for `pulseagent replay`. It takes `?names=replaced` and `?round=`."""
    app, query = request.app[APP], request.query
    if (names := query.get("names", "real")) not in ("real", "replaced"):
        raise Refusal(400, BAD_NAMES)
    turn = number_in("round", query["round"], MAX_ID) if "round" in query else None
    incident, plugins = await incident_at(request), plugins_among(app.toolbox.analyst.diagnoser.inspectors)
    try:
        with request.app[LOAD].exports.take():
            exported = await export(app.store, incident, turn, replace_names=names == "replaced", plugins=plugins)
    except Refused as refusal:
        raise Refusal(409, refusal.why, **refusal.values) from None
    headers = {"Content-Disposition": f'attachment; filename="incident-{incident.id}.json"'}
    return web.Response(body=exported.content, content_type="application/json", charset="utf-8", headers=headers)
