"""A line as each shipper stores it. Written from their documented layouts."""

from datetime import timedelta

from tests.tools.logs.samples import START


def at(second):
    return f"{START + timedelta(seconds=second):%Y-%m-%dT%H:%M:%S.%f}"[:-3] + "Z"


def filebeat(second, service, text, offset=0):
    log = {"offset": offset, "file": {"path": f"/var/log/shop/{service}.log"}}
    shipper = {"agent": {"type": "filebeat"}, "ecs": {"version": "8.0.0"}, "host": {"name": "web-1"}}
    return {"@timestamp": at(second), "message": text, "log": log} | shipper


def fluent_bit(second, service, text, offset=0):
    pod = {"pod_name": f"{service}-5f6585d649-fnmft", "namespace_name": "shop", "container_name": "web"}
    runtime = {"time": f"{at(second)[:-1]}{offset:06}Z", "stream": "stderr", "_p": "F"}
    return {"@timestamp": at(second), "log": text, "kubernetes": pod | {"labels": {"app": "shop"}}} | runtime


def fluentd(second, service, text, offset=0):
    return {"@timestamp": at(second), "log": text + "\n", "container_name": f"/{service}", "tag": "docker"}


def ecs(second, service, text, level="info", stack=None):
    error = {"error": {"stack_trace": stack}} if stack else {}
    return {"@timestamp": at(second), "message": text, "log": {"level": level}, "service": {"name": service}} | error


def ecs_dotted(second, service, text, level="info", stack=None):
    document = {"@timestamp": at(second), "message": text, "log.level": level.upper(), "service.name": service}
    return document | {"error.stack_trace": stack, "ecs.version": "1.2.0"}


def collector_to_opensearch(second, service, text, level="info", stack=None):
    severity = {"text": level, "number": {"info": 9, "warn": 13, "error": 17}[level]}
    parts = {"resource": {"service.name": service}, "attributes": {"exception.stacktrace": stack}}
    return {"@timestamp": at(second), "observedTimestamp": at(second + 900), "body": text, "severity": severity} | parts


def collector_to_elasticsearch(second, service, text, level="info", stack=None):
    parts = {"resource": {"attributes": {"service.name": service}}, "attributes": {"exception.stacktrace": stack}}
    return {"@timestamp": at(second), "body": {"text": text}, "severity_text": level.title()} | parts


def collector_unmapped(second, service, text, level="info", stack=None):
    parts = {"Resource": {"service": {"name": service}}, "Attributes": {"exception": {"stacktrace": stack}}}
    return {"@timestamp": at(second), "Body": text, "SeverityText": level.upper()} | parts


def data_prepper(second, service, text, level="info", stack=None):
    parts = {"resource.attributes.service@name": service, "log.attributes.exception@stacktrace": stack}
    return {"time": at(second), "body": text, "severityText": level.upper(), "droppedAttributesCount": 0} | parts


OF_LINES = (filebeat, fluent_bit, fluentd)
OF_RECORDS = (ecs, ecs_dotted, collector_to_opensearch, collector_to_elasticsearch, collector_unmapped, data_prepper)
