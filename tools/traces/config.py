from typing import Literal

from tools.source import SourceConfig


class JaegerConfig(SourceConfig):
    type: Literal["jaeger"]


class TempoConfig(SourceConfig):
    type: Literal["tempo"]
