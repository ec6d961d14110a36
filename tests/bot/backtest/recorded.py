"""Alerts as Prometheus records them, in OpenMetrics for it to load."""

from tools.prometheus.promql import selector


def fired(name, *spans, pace=15, pending=60, **labels):
    """Each span is its first sample and its end, in Unix seconds. With no `pending`, only `ALERTS` is written."""
    labels = {"alertname": name} | labels
    firing = selector(labels | {"alertstate": "firing"}, metric="ALERTS")
    text = "".join(f"{firing} 1 {at}\n" for start, end in spans for at in range(start, end, pace))
    if pending is not None:
        state = selector(labels, metric="ALERTS_FOR_STATE")
        times = ((start - pending, at) for start, end in spans for at in range(start - pending, end, pace))
        text += "".join(f"{state} {since} {at}\n" for since, at in times)
    return text
