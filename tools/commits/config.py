from typing import Literal

from tools.source import SourceConfig


class GitConfig(SourceConfig):
    type: Literal["git"]


class GitHubConfig(SourceConfig):
    type: Literal["github"]


class GitLabConfig(SourceConfig):
    type: Literal["gitlab"]
