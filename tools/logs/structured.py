"""Lines made of fields, JSON or logfmt, in the spellings of the common logging libraries."""

import re
from collections.abc import Iterator
from typing import Any

from pydantic_core import from_json

from tools.logs.entry import Entry
from tools.logs.levels import guess_level, level_named, level_of_status
from tools.logs.record import Level, Record
from tools.logs.stated import level_in_fields, level_in_text, status_in_fields
from tools.logs.times import Clock, from_epoch
from tools.logs.wrappers import without_colours

_SPELLINGS = {
    "time": "time ts timestamp @timestamp @t t t.$date asctime datetime date time_local time_iso8601 timemillis"
    " instant.epochsecond start_time created record.time.timestamp timeunixnano __realtime_timestamp",
    "level": "level lvl severity levelname log.level loglevel log_level level_name severity_text severitytext @l @level"
    " record.level.name s",
    "message": "msg message event @m @mt @message body log text short_message fields.message textpayload"
    " jsonpayload.message jsonpayload.msg body.stringvalue",
    "service": "service service.name service_name servicename app application app_name appname resource.service.name"
    " syslog_identifier",
    "stack": "exception exc_info stack stacktrace stack_trace traceback @x err.stack error.stack error.stack_trace",
    "status": "status status_code statuscode response_code http.status_code http.response.status_code res.statuscode"
    " downstreamstatus",
    "extra": "trace_id traceid trace.id span_id spanid span.id request_id requestid req_id correlation_id caller pid"
    " hostname thread thread_name v @version ecs.version level_value levelno user_agent http_user_agent http_referer",
}
_ROLES = {key: role for role, keys in _SPELLINGS.items() for key in keys.split()}
# Tried only where none of the above holds a time, and left in the message.
_RARER_TIMES = {
    *("timecreated", "timegenerated", "timewritten", "date_and_time", "date_time", "event_time", "eventtime"),
    *("log_time", "logtime", "logged_at", "time_stamp", "_time", "_timestamp", "time_unix_nano", "observed_timestamp"),
    *("observedtimeunixnano", "receivetimestamp", "starttime", "startutc", "edgestarttimestamp", "__time__", "时间"),
}
_PAIR = re.compile(r'([\w.@/-]++)=(?:"([^"\\]*+(?:\\.[^"\\]*+)*+)"|(\S*+)) ?|(\S++)')
_LOGFMT = re.compile(r'[\w.@-]++=(?:"(?:[^"\\]++|\\.)*+"|\S*+) ++[\w.@-]++=')
_OF_DAY = re.compile(r"\d\d?:")
_ESCAPED = {'"': '"', "n": "\n", "t": "\t", "\\": "\\"}
_ESCAPE = re.compile(r'\\(["nt\\])')
_MAX_DEPTH = 3


def names_the_time(key: str) -> bool:
    return _ROLES.get(key.lower()) == "time" or key.lower() in _RARER_TIMES


def read_json(entry: Entry, service: str, clock: Clock) -> Record | None:
    text = entry.text
    try:
        fields = from_json(text.removesuffix(","), cache_strings="keys")
    except (ValueError, TypeError):
        return None
    return _record(dict(_flatten(fields)) if text.count("{") > 1 else fields, entry, service, clock)


def read_logfmt(entry: Entry, service: str, clock: Clock) -> Record | None:
    if not _LOGFMT.match(text := entry.text):
        return None
    pairs = _PAIR.findall(text)
    fields = {key: quoted or bare for key, quoted, bare, _ in pairs}
    if "" in fields or len(fields) < len(pairs):  # words that belong to no key, or a key given twice
        fields = {}
        for key, quoted, bare, loose in pairs:
            fields[key or "msg"] = f"{fields.get(key or 'msg', '')} {quoted or bare or loose}".lstrip()
    if "\\" in text:
        fields = {key: _ESCAPE.sub(lambda found: _ESCAPED[found[1]], value) for key, value in fields.items()}
    return _record(fields, entry, service, clock)


def _flatten(fields: dict[str, Any], prefix: str = "", depth: int = 1) -> Iterator[tuple[str, Any]]:
    for key, value in fields.items():
        if isinstance(value, dict) and depth < _MAX_DEPTH:
            yield from _flatten(value, f"{prefix}{key}.", depth + 1)
        else:
            yield prefix + key, value


def _record(fields: dict[str, Any], entry: Entry, service: str, clock: Clock) -> Record:
    """The message, then the other fields as `key=value`, then the stack. A field that fits no role stays a field."""
    if "date" in fields and "time" in fields and ":" not in str(fields["date"]) and _OF_DAY.match(str(fields["time"])):
        fields["time"] = f"{fields.pop('date')} {fields['time']}"
    time = level = status = named = None
    said = pairs = stack = extra = ""
    for key, value in fields.items():
        if value is None or value == "":
            continue
        role = _ROLES.get(key.lower())
        if role is None:
            pass
        elif role == "time" and time is None:
            time = from_epoch(value) if isinstance(value, (int, float)) else clock.read(str(value))
            if time:
                continue
        elif role == "level" and level is None:
            if level := level_named(value):
                continue
        elif role == "message" and (not said or key in ("msg", "message")):
            pairs += f" {said}" if said else ""  # `event` was only a kind of event
            said = str(value).rstrip()
            continue
        elif role == "service" and named is None and isinstance(value, str):
            named = value[:100].strip()
            continue
        elif role == "extra":
            extra += f" {key}={value}"
            continue
        elif role == "stack":
            stack += f"\n{value}"
            continue
        elif role == "status" and len(code := str(value)) == 3 and code.isdecimal():
            key, status = "status", int(code)
        pairs += f" {key}={value}"
    if "\n" in said:
        said, _, rest = said.partition("\n")
        stack = f"\n{rest}{stack}"
    message = without_colours(f"{said}{pairs}{stack}").strip()
    if time is None and entry.time is None:
        time = next(filter(None, (clock.read(str(fields[key])) for key in fields if key.lower() in _RARER_TIMES)), None)
    level = level or level_in_fields(fields) or entry.level
    if level is None:
        status = status or status_in_fields(fields)
        level = level_of_status(status) if status else level_in_text(said)
    guessed = level or (Level.ERROR if stack else guess_level(message))
    return Record(time, named or service, guessed, message, extra[1:], level is not None)
