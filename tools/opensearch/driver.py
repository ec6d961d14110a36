"""OpenSearch and Elasticsearch as a source."""

from tools.connections import Connections, Driver
from tools.opensearch.config import OpenSearchConfig
from tools.opensearch.source import OpenSearch


def _open(name: str, config: OpenSearchConfig, connections: Connections) -> OpenSearch:
    source = OpenSearch(name, config)
    connections.logs.append(source)
    return source


DRIVER = Driver(_open)
