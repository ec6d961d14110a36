"""Whose logs a diagnosis reads first: those near the alert, and those that the errors already read put the blame on."""

import math
import re
from collections.abc import Callable

from tools.diagnosis.map.addresses import addresses_in, without_tips
from tools.diagnosis.observe.enquiry import Enquiry
from tools.logs.fold import Template
from tools.logs.guide import FAR

BLAMED = 0.5  # right after the alert's own
UNPLACED = FAR - 1  # a log that is not on the map may hold anyone's lines, as syslog does
MAX_HEEDED = 20  # errors of one piece of a file

_WORD = re.compile(r"\w[\w-]*")


class LogGuide:
    def __init__(self, enquiry: Enquiry, component_of: Callable[[str], str]) -> None:
        self.began = enquiry.began
        self._directory, self._component_of = enquiry.directory, component_of
        self._distances: dict[str, float] = dict(enquiry.nearness.path)
        self._having_logs: dict[str, str] = {}  # the component of each, by its log's name
        self._blamed: set[str] = set()

    def distance(self, service: str) -> float:
        component = self._having_logs[service.casefold()] = self._component_of(service)
        is_placed = component in self._directory.site.components and bool(self._distances)
        return self._distances.get(component, math.inf if is_placed else UNPLACED)

    def heed(self, errors: list[Template]) -> bool:
        """Only the near are believed: on a large site something far away is always failing."""
        near = [error for error in errors if self.distance(error.service) < UNPLACED]
        commonest = sorted(near, key=lambda error: (-error.count, error.template))[:MAX_HEEDED]
        blamed = {name for error in commonest for name in self._named_in(error)} - self._blamed
        self._blamed |= blamed
        for name in blamed:
            self._distances[name] = min(self._distances.get(name, math.inf), BLAMED)
            for callee in self._directory.site.calls.get(name, ()):
                self._distances[callee] = min(self._distances.get(callee, math.inf), BLAMED + 1)
        return bool(blamed)

    def _named_in(self, error: Template) -> set[str]:
        text = without_tips(error.example)
        named = {
            *self._directory.named_in(text),
            *map(self._directory.at, addresses_in(text)),
            *map(self._having_logs.get, _WORD.findall(text.casefold())),
        }
        return set(filter(None, named)) - {self._component_of(error.service)}
