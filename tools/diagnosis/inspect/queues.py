"""RabbitMQ's queues and alarms, and the lag of Kafka's consumer groups."""

import re
from collections.abc import Iterator

from engine.language import Phrase
from tools.diagnosis import trends
from tools.diagnosis.advice import advice
from tools.diagnosis.faults import Fault
from tools.diagnosis.inspect.crashes import last_words
from tools.diagnosis.inspect.inspector import Inspector, Need
from tools.diagnosis.inspect.look import Look
from tools.diagnosis.inspect.pulses import is_alive, pulses
from tools.diagnosis.map.sitemap import SERVICE
from tools.diagnosis.map.technology import Technology
from tools.diagnosis.observations import Reading
from tools.diagnosis.proofs import logged, moved
from tools.diagnosis.trends import Spell
from tools.diagnosis.words import NOTHING, Words, amount, clock, say, sentences, since
from tools.logs.record import Level

MIN_BACKLOG = 100  # messages; but an alert on fewer is heeded

_QUEUE_LABELS = ("queue", "key", "topic", "consumergroup")
_CONSUMER = re.compile(r"worker|consumer|processor|celery|sidekiq")
_BACKLOG = Phrase(
    "{title}: {count} messages wait{where}{since}{pace}{consumers}.",
    "{title}：{where}有 {count} 条消息积压{since}{pace}{consumers}。",
)
_IN_QUEUE = Phrase(" in {queue}", "{queue} ")
_FOR_GROUP = Phrase(" in {topic} for {group}", "{group} 在 {topic} ")
_GROWING = Phrase(", growing by {rate}", "，增速为 {rate}")
_NOBODY = Words("; nothing consumes them", "；没有消费者")
_TOO_SLOW = Phrase("; consumers: {count}", "；消费者 {count} 个")
_STALLED = Phrase("{name} runs, but has stopped taking messages.", "{name} 仍在运行，但已停止消费消息。")
_QUIET = Phrase("{name} has logged nothing since {time}.", "{name} 自 {time} 起不再输出日志。")
_ENDED = Phrase("{name} has ended, at {time}.", "{name} 已于 {time} 退出。")
_CHECK_CONSUMER = Phrase(
    "See whether {name} runs, and takes from that queue.", "确认 {name} 是否在运行，且消费的正是该队列。"
)
_DUMP = Phrase(
    "Take a thread dump of {name}, to see what it is stuck on. Then restart it.",
    "对 {name} 做线程转储，查看卡在何处，然后重启。",
)
_START = Phrase("Start its consumer, and read why it left.", "启动其消费者，并查看退出原因。")
_UNSTICK = Phrase(
    "See whether its consumers are stuck. If they are only slow, add more.",
    "查看消费者是否卡住；若只是慢，则增加消费者。",
)
_ALARM = Phrase(
    "{title} is short of {what}{since}, and blocks all who publish.", "{title} 的{what}不足{since}，已阻塞所有发布者。"
)
_CLEAR_ALARM = Phrase(
    "See the alarm with `rabbitmq-diagnostics alarms`, and drain or purge the longest queues.",
    "用 `rabbitmq-diagnostics alarms` 查看告警，并消费或清空最长的队列。",
)
_ALARMS = {
    "memory alarm": ("resource.memory", Words("memory", "内存")),
    "disk alarm": ("resource.disk", Words("disk", "磁盘空间")),
}


def inspect(look: Look) -> Iterator[Fault]:
    least = 10 if look.is_asked_about("queue") else MIN_BACKLOG
    for reading in look.readings["waiting messages"]:
        climb = trends.climb(reading.points, look.seen, slip=0.1)
        spell = climb if climb and climb.last >= max(least, 3 * climb.usual) else None
        if not spell and look.is_asked_about("queue"):
            spell = trends.spell(reading.points, lambda count: count >= MIN_BACKLOG, look.seen)
        if spell:
            yield (backlog := _backlog(look, reading, spell))
            yield from _stalled(look, backlog)
    for need, (kind, what) in _ALARMS.items():
        for reading, spell in look.spells(need, bool)[:1]:
            summary, lines = (
                say(_ALARM, title=look.title, what=what, since=since(spell.since)),
                look.complaints("block"),
            )
            yield look.fault(
                kind, summary, since=spell.since, proofs=[moved(reading, spell)], lines=lines, steps=[say(_CLEAR_ALARM)]
            )


def _backlog(look: Look, reading: Reading, spell: Spell) -> Fault:
    labels = {label: value for label, value in reading.labels.items() if label in _QUEUE_LABELS}
    where = say(_IN_QUEUE, queue=queue) if (queue := labels.get("queue") or labels.get("key")) else NOTHING
    where = say(_FOR_GROUP, topic=labels["topic"], group=labels.get("consumergroup")) if "topic" in labels else where
    consumers, pace = look.latest("consumers", reading), trends.slope(spell.points)
    summary = say(
        _BACKLOG,
        title=look.title,
        count=f"{spell.last:.0f}",
        where=where,
        since=since(spell.since),
        pace=say(_GROWING, rate=amount(round(pace, 1), "per second")) if pace >= 0.1 else NOTHING,
        consumers=NOTHING if consumers is None else say(_TOO_SLOW, count=f"{consumers:.0f}") if consumers else _NOBODY,
    )
    return look.fault(
        "queue.backlog",
        summary,
        since=spell.since,
        proofs=[moved(reading, Spell(spell.points[-1:], spell.since, spell.usual))],
        steps=[say(_START if consumers == 0 else _UNSTICK)],
        harmful=False,  # those who publish do not wait for it
        waits_on=frozenset(_consumers(look, reading, spell, labels)),
        labels=labels,
    )


def _consumers(look: Look, backlog: Reading, grown: Spell, labels: dict[str, str]) -> Iterator[str]:
    """A broker's metrics do not name them. They go by their names, or by faltering just as the queue began to grow."""
    count = look.beside(backlog, "consumers")
    most = max(value for _, value in count.points) if count else 0
    fewer = trends.spell(count.points, lambda now: now < most, look.seen) if count else None
    for service in look.site.of(SERVICE):
        named = _CONSUMER.search(service.name) or any(service.name in value for value in labels.values())
        gone = [spell for _, spell in service.spells("up", lambda up: not up)]
        left = fewer and any(_began_together(spell, fewer, look) for spell in gone)
        is_worker = not look.site.graph.callers(service.name)
        faltered = [spell for _, spell in filter(None, (service.idle(), service.health.slow, service.health.failing))]
        if named or left or (is_worker and any(_began_together(spell, grown, look) for spell in faltered)):
            yield service.name


def _stalled(broker: Look, backlog: Fault) -> Iterator[Fault]:
    """A consumer that runs, and does no work."""
    for consumer in (broker.site[name] for name in sorted(backlog.waits_on)):
        if (idle := consumer.idle()) and is_alive(consumer, idle[1].points[0][0]) and not consumer.health.slow:
            yield consumer.fault(
                "queue.backlog",
                sentences(say(_STALLED, name=consumer.name), backlog.summary),
                since=backlog.since,
                proofs=[moved(*idle, Words("work done", "处理量")), *backlog.proofs],
                steps=[say(_DUMP, name=consumer.name)],
                harmful=False,
            )
        elif not pulses(consumer) and (last := _fell_silent(consumer, backlog)):
            yield _silent(consumer, last, backlog)


def _silent(consumer: Look, last: float, backlog: Fault) -> Fault:
    """Nothing watches it. It has ended if its last words say so, and else it may only be idle."""
    fatal = (each for each in consumer.log if each.level >= Level.CRITICAL and max(each.per_second) >= int(last) - 1)
    if ending := next(fatal, None):
        summary = sentences(say(_ENDED, name=consumer.name, time=clock(last)), last_words(ending), backlog.summary)
        proofs, steps = [logged(ending, last - 2), *backlog.proofs], advice("process.down", consumer.name)
        return consumer.fault("process.down", summary, since=last, proofs=proofs, steps=steps)
    summary = sentences(say(_QUIET, name=consumer.name, time=clock(last)), backlog.summary)
    steps = (say(_CHECK_CONSUMER, name=consumer.name),)
    return consumer.fault(
        "queue.backlog", summary, since=backlog.since, proofs=backlog.proofs, steps=steps, harmful=False, shown=False
    )


def _fell_silent(consumer: Look, backlog: Fault) -> float | None:
    """The time of its last line, if that was when the queue began to grow."""
    _, last = consumer.seen.log_spans.get(consumer.name, (0, 0))
    slack = 5 + 3 * consumer.seen.step
    return last if backlog.since and abs(last - backlog.since) <= slack <= consumer.seen.now - last else None


def _began_together(one: Spell, other: Spell, look: Look) -> bool:
    return bool(one.since and other.since and abs(one.since - other.since) <= 5 + 3 * look.seen.step)


RABBITMQ = Inspector(
    each=inspect,
    technology=Technology(
        "rabbitmq",
        "RabbitMQ",
        names="rabbit(?:mq)?",
        prefixes=("rabbitmq_",),
        signs=("rabbitmq_up", "rabbitmq_identity_info"),
        port=5672,
        clients=r"amqp|\bpika\b|rabbit|kombu",
        is_store=True,
    ),
    needs=[
        Need("waiting messages", "rabbitmq_queue_messages{$mine}"),
        Need("consumers", "rabbitmq_queue_consumers{$mine}"),
        Need("memory alarm", "rabbitmq_alarms_memory_used_watermark{$mine}"),
        Need("memory alarm", "rabbitmq_node_mem_alarm{$mine}"),
        Need("disk alarm", "rabbitmq_alarms_free_disk_space_watermark{$mine}"),
        Need("disk alarm", "rabbitmq_node_disk_free_alarm{$mine}"),
    ],
)
KAFKA = Inspector(
    each=inspect,
    technology=Technology(
        "kafka",
        "Kafka",
        names="kafka",
        prefixes=("kafka_consumergroup_", "kafka_topic_", "kafka_broker"),
        signs=("kafka_brokers",),
        port=9092,
        clients=r"kafka|sarama",
        is_store=True,
    ),
    needs=[
        Need("waiting messages", "sum without (partition) (kafka_consumergroup_lag{$mine})"),
        Need("consumers", "kafka_consumergroup_members{$mine}"),
    ],
)
