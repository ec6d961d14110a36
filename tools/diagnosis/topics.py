"""What an alert is about, going by its rule and its name."""

import re

from tools.diagnosis.kinds import Topic

# The more particular come first: `disk_write_errors` is about a disk.
_WORDS: dict[Topic, str] = {
    "certificate": r"certs?|certificates?|x509|(?:ssl|tls) expir\w+",
    "replication": r"replication|(?:replica|slave) lag|behind (?:master|source)|master link",
    "queue": r"backlog|consumers?|consumergroup|queues?|messages (?:ready|unacked)|lag",
    "lock": r"(?:dead)?locks?|blocked",
    "disk": r"disks?|filesystems?|inodes?|volume stats",
    "restarts": r"restart\w*|crash\w*|start time|uptime|flapping",
    "memory": r"memory|mem|maxmemory|heap|oom\w*|evict\w+|rss|swap",
    "cpu": r"cpu|throttl\w+|load\d+",
    "pool": r"pool|connections|conns|numbackends|activity count|clients|threads|fds|goroutines",
    "down": r"down|up|probe success|unreachable|not ready|absent|missing|mismatch|server status",
    "errors": r"errors?|5xx|5\.\.|fail\w*|exceptions?|success|availability|unavailable",
    "latency": r"latency|duration|slow\w*|p\d\d|response time",
    "traffic": r"traffic|qps|rps|surge|requests?|throughput",
}
_PATTERNS = {topic: re.compile(rf"(?<![a-z0-9])(?:{words})(?![a-z0-9])") for topic, words in _WORDS.items()}
_STRING = re.compile(r'"(?!5)(?:[^"\\]|\\.)*"')  # a label's value says where, not what; but for a status
_QUOTED_METRIC = re.compile(r'(?<=[{,])\s*(?:__name__=)?"([\w.]+)"(?=\s*[,}])')
_WORD_BREAK = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])|[_:-]|(?<=[a-z])\.")


def topic_of(expression: str | None, name: str) -> Topic | None:
    """What the rule measures counts before what it is called, unless that is only requests."""
    found: list[Topic] = []
    for text in (_STRING.sub("", _QUOTED_METRIC.sub(r"\1", expression or "")), name):
        words = _WORD_BREAK.sub(" ", text).casefold()
        found += [topic for topic, pattern in _PATTERNS.items() if pattern.search(words)][:1]
    if len(found) == 2 and (found[0] == "traffic" or (found[0] == "pool" and found[1] == "lock")):
        return found[1]
    return found[0] if found else None
