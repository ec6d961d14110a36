"""How site two's apps reach RabbitMQ."""

import os

import pika

HOST, QUEUE = "mq-1.prod.internal", "confirmations"


def connect() -> pika.BlockingConnection:
    login = pika.PlainCredentials("tickets", os.environ["MQ_PASSWORD"])
    settings = pika.ConnectionParameters(
        HOST, credentials=login, heartbeat=0, socket_timeout=2, blocked_connection_timeout=2
    )
    return pika.BlockingConnection(settings)
