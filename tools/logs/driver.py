"""Log files, Loki and the journal as sources."""

from tools.connections import Connections, Driver
from tools.logs.config import FilesConfig, JournaldConfig, LokiConfig
from tools.logs.files import LogFiles
from tools.logs.journald import Journald
from tools.logs.loki import Loki
from tools.logs.record import LogSource


def _open(name: str, config: FilesConfig | LokiConfig | JournaldConfig, connections: Connections) -> LogSource:
    source: LogSource
    match config:
        case FilesConfig():
            source = LogFiles(name, config)
        case LokiConfig():
            source = Loki(name, config)
        case JournaldConfig():
            source = Journald(name, config)
    connections.logs.append(source)
    return source


DRIVER = Driver(_open)
