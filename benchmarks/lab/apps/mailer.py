"""Site two's worker: sends a confirmation for each booking in the queue."""

import json
import threading
import time

import broker
from pika.exceptions import AMQPError
from prometheus_client import Counter, Histogram
from runtime import flag, run, work
from structured import ACTIVE, LOGFMT, log, set_up

SENT = Counter("mailer_messages_processed", "Messages taken from the queue", ["queue"])
DURATION = Histogram("mailer_message_duration_seconds", "Time to handle a message")
attachments: list[bytes] = []


@DURATION.time()
def send(booking: dict[str, int]) -> None:
    work(0.03)
    while flag("stuck"):
        time.sleep(0.5)
    if megabytes := flag("keep_megabytes"):
        attachments.append(b"%" * int(megabytes * 2**20))
    SENT.labels(broker.QUEUE).inc()
    log.info("confirmation sent", event_id=booking["event"])


def consume() -> None:
    while True:
        try:
            with broker.connect() as connection:
                channel = connection.channel()
                channel.queue_declare(broker.QUEUE, durable=True)
                channel.basic_qos(prefetch_count=5)
                for delivery, _, body in channel.consume(broker.QUEUE):
                    send(json.loads(body))
                    channel.basic_ack(delivery.delivery_tag)
        except AMQPError as error:
            log.error("consumer stopped, reconnecting", error=repr(error))
            time.sleep(2)


set_up("mailer", LOGFMT)
threading.Thread(target=consume, daemon=True).start()
run(ACTIVE)
