"""What a search found, and what it left out."""

from dataclasses import dataclass, field

from engine.result import Result
from tools.logs.fold import Template


@dataclass(frozen=True)
class Search:
    result: Result
    failures: list[str]  # a line for each source whose window could not be read to its end
    templates: list[Template]  # of the window's matching records, those that matter most first
    notes: list[str] = field(default_factory=list)  # what sources left out of the window, such as an unreadable file
    unread: set[str] = field(default_factory=set)  # services of which a limit may have left out even errors
    unreadable: set[str] = field(default_factory=set)  # services with a file that could not be read
    skimmed: set[str] = field(default_factory=set)  # services of which only warnings and errors were read
