from typing import Literal

from tools.source import SourceConfig


class OpenSearchConfig(SourceConfig):
    type: Literal["opensearch", "elasticsearch"]
