"""A program's pools of connections, threads or workers."""

import re
from collections.abc import Collection, Iterator

from engine.language import Phrase
from tools.diagnosis.advice import advice
from tools.diagnosis.faults import Fault
from tools.diagnosis.inspect.inspector import Inspector, Need
from tools.diagnosis.inspect.look import Look
from tools.diagnosis.proofs import moved
from tools.diagnosis.words import Words, quotable, say, since

EXHAUSTED = (
    r"QueuePool limit|Pool(?:Timeout|Exhausted)|EmptyPool|pool.{0,20}(?:exhausted|timeout|timed out|is empty)"
    r"|connection is not available|(?:get|obtain|acquir"
    r"|wait)\w* (?:for )?an? (?:\w+ ){0,2}connection|no (?:free |idle )?connections? available"
    r"|max_children|MaxRequestWorkers|RejectedExecution|can't start new thread"
    r"|unable to create (?:new )?native thread|连接池"
)
_POOLED = re.compile(r"pool|conn|thread|worker|process")
_NOT_A_PROGRAMS = re.compile(
    r"(?:pg|mysql|redis|memcached|nginx|haproxy|rabbitmq|erlang|node|net|prometheus|jvm|process)_"
)
_IN_USE = re.compile(r"(?:in_use|inuse|active|busy|used|checked_?out|acquired|borrowed)")
_LIMITS = ("max", "max_open", "max_size", "config_max", "limit", "capacity", "size", "total")

_FULL = Phrase(
    "All {limit} {things} of {title} are in use{where}{since}.",
    "{title} 的 {limit} 个{things}已全部占用{where}{since}。",
)
_NEARLY = Phrase(
    "{used} of the {limit} {things} of {title} are in use{where}{since}.",
    "{title} 的 {limit} 个{things}已占用 {used} 个{where}{since}。",
)
_ON = Phrase(" on {instance}", "（{instance}）")
_RUN_DRY = Phrase('A pool of {title} has run dry{since}: "{line}".', '{title} 的资源池已耗尽{since}："{line}"。')
_THINGS = {
    "db|sql|hikari|jdbc|database|pg": Words("database connections", "数据库连接"),
    "thread": Words("threads", "线程"),
    "worker|process": Words("workers", "工作进程"),
    "": Words("pooled connections", "池化连接"),
}


def needs(names: Collection[str]) -> Iterator[Need]:
    """A gauge of what is in use has a limit beside it, under much the same name."""
    for name in sorted(each for each in names if _POOLED.search(each) and not _NOT_A_PROGRAMS.match(each)):
        if (used := _IN_USE.search(name)) and not name.endswith(("_total", "_bytes", "_seconds")):
            head, tail = name[: used.start()], name[used.end() :]
            stems = (head, head.removesuffix("connections_"))
            limits = (f"{stem}{word}{end}" for word in _LIMITS for stem in stems for end in (tail, "", "_connections"))
            if limit := next((each for each in limits if each in names), None):
                yield Need("pool in use", f"{name}{{$mine}} / ({limit}{{$mine}} > 0)", "fullness")
                yield Need("pool size", f"{limit}{{$mine}}")


def inspect(look: Look) -> Iterator[Fault]:
    bar = 0.7 if look.is_asked_about("pool") else 1
    lines = [] if look.technology and look.technology.is_store else list(filter(None, [look.logs(EXHAUSTED)]))
    steps = advice("resource.pool", look.name)
    if full := look.spells("pool in use", lambda share: share >= bar, least=1 if lines else 2):
        reading, spell = full[0]
        limit = look.latest("pool size", reading) or 0
        summary = say(
            _FULL if spell.last >= 1 else _NEARLY,
            title=look.title,
            used=f"{spell.last * limit:.0f}",
            limit=f"{limit:.0f}",
            things=next(
                things for words, things in _THINGS.items() if re.search(words, reading.query.partition("{")[0])
            ),
            where=say(_ON, instance=reading.labels.get("instance"))
            if len(full) < len(look.readings["pool in use"])
            else "",
            since=since(spell.since),
        )
        harmful = bool(lines) or (spell.last >= 1 and not look.health.is_well)
        proofs = [moved(reading, spell)]
        yield look.fault(
            "resource.pool", summary, since=spell.since, proofs=proofs, lines=lines, steps=steps, harmful=harmful
        )
    elif lines:
        summary = say(
            _RUN_DRY, title=look.title, since=since(lines[0].since), line=quotable(lines[0].complaint.point, 120)
        )
        yield look.fault("resource.pool", summary, since=None, lines=lines, steps=steps)


INSPECTOR = Inspector(each=inspect, needs=needs)
