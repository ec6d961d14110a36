"""A clone, GitHub or GitLab as a source."""

from tools.commits.config import GitConfig, GitHubConfig, GitLabConfig
from tools.commits.hosts import Folders, Server
from tools.commits.source import CodeSource
from tools.commits.tools import code_tools
from tools.connections import Connections, Driver


def _open(name: str, config: GitConfig | GitHubConfig | GitLabConfig, connections: Connections) -> CodeSource:
    source = CodeSource(name, config, Folders(name, config) if isinstance(config, GitConfig) else Server(name, config))
    connections.follow_ups.append(source)
    return source


DRIVER = Driver(_open, lambda sources, _: code_tools(sources))
