"""Small sites with one fault each. They share one real Prometheus, and are told apart by their `env` label."""

from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import timedelta
from urllib.parse import urlencode

from engine.scratch import scratch_context
from tests.servers.prometheus import prometheus
from tests.tools.diagnosis.history import ALERTED, History
from tools.change import Change
from tools.diagnosis.diagnoser import Diagnoser
from tools.diagnosis.types import Symptom
from tools.logs.config import FilesConfig
from tools.logs.files import LogFiles
from tools.prometheus.client import Prometheus
from tools.prometheus.config import PrometheusConfig
from tools.source import SourceConfig

FAULT = -120  # seconds from the alert
ERRORS = 'sum by (job) (rate(http_requests_total{{code="500",env="{env}"}}[1m])) > 0.1'
LATENCY = (
    'sum by (job) (rate(http_request_duration_seconds_sum{{env="{env}"}}[1m]))'
    ' / sum by (job) (rate(http_request_duration_seconds_count{{env="{env}"}}[1m])) > 0.01'
)


@dataclass
class Feed:
    """A change feed, which is a protocol that other packages fill."""

    answer: list[Change] | Exception
    name: str = "deploys"
    config: SourceConfig = field(default_factory=SourceConfig)

    async def changes(self, window, context, *, namespace=None):
        if isinstance(self.answer, Exception):
            raise self.answer
        return [change for change in self.answer if window.start <= change.at <= window.end]


class Scene(History):
    """Unless `alert` says otherwise, the alert is for the errors of shop."""

    def __init__(self, name):
        super().__init__(minutes=20, fault_seconds=-FAULT, labels={"env": name})
        self.name, self.lines, self.changes = name, {}, []
        self.alert("HighErrorRate", ERRORS, job="shop")

    def alert(self, name, expression="", **labels):
        link = f"http://127.0.0.1/graph?{urlencode({'g0.expr': expression.format(env=self.name)})}"
        self.symptom = Symptom(ALERTED, {"alertname": name, **labels, **self.labels}, link if expression else "")

    def app(self, job, port, **after):
        self.service(job, instance=f"10.0.0.1:{port}", **after)
        self.log(job, "INFO served", since=-1200, until=FAULT if after.get("up") == 0 else 0, every=10)

    def exporter(self, job, port, alive=None, after=1):
        labels = {"job": job, "instance": f"10.0.0.1:{port}"}
        self.gauge("up", labels, 1)
        if alive:
            self.gauge(alive, labels, 1, after)
        return labels

    def machine(self):
        labels = self.exporter("node", 9100)
        self.gauge("node_uname_info", labels | {"nodename": "db-1"}, 1)
        return labels

    def log(self, file, text, *, since=FAULT, until=0, every=2):
        self.lines.setdefault(file, []).extend((second, text) for second in range(since, until + 1, every))

    def deploy(self, service, summary, second):
        self.changes.append(Change(service, summary, ALERTED + timedelta(seconds=second), link="https://ci.test/7"))

    async def ask(self, method, url, folder, language="en"):
        for file, lines in self.lines.items():
            stamped = (f"{(ALERTED + timedelta(seconds=at)).isoformat()} {text}\n" for at, text in sorted(lines))
            (folder / f"{file}.log").write_text("".join(stamped))
        source = Prometheus("metrics", PrometheusConfig(url=url))
        logs = [LogFiles("logs", FilesConfig(paths=[f"{folder}/*.log"]))] if self.lines else []
        diagnoser = Diagnoser([source], logs=logs, feeds=[Feed(self.changes)])
        try:
            return await method(diagnoser, self.symptom, scratch_context(language=language))
        finally:
            await source.close()


class Scenes(dict):
    """A decorator for functions that set a scene, with what is expected of each."""

    def __call__(self, *expected, **more):
        def add(build):
            build(scene := Scene(build.__name__))
            self[scene.name] = (scene, *expected, more)

        return add

    @contextmanager
    def served(self, folder):
        history = "".join(str(scene).removesuffix("# EOF\n") for scene, *_ in self.values())
        with prometheus(folder, history=f"{history}# EOF\n") as url:
            yield url
