"""Who calls whom."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping

Call = tuple[str, str]  # caller, callee


class CallGraph:
    def __init__(self, calls: Iterable[Call]) -> None:
        self.calls = frozenset(calls)
        self._callers: dict[str, set[str]] = defaultdict(set)
        self._callees: dict[str, set[str]] = defaultdict(set)
        self._dependents: dict[str, set[str]] = {}
        for caller, callee in self.calls:
            self._callers[callee].add(caller)
            self._callees[caller].add(callee)

    def __contains__(self, service: str) -> bool:
        return service in self._callers or service in self._callees

    def callers(self, service: str) -> set[str]:
        return self._callers.get(service, set())

    def callees(self, service: str) -> set[str]:
        return self._callees.get(service, set())

    def dependents(self, service: str) -> set[str]:
        """Its callers, their callers, and so on."""
        if service not in self._dependents:
            self._dependents[service] = _reach(self._callers, service)
        return self._dependents[service]

    def dependencies(self, service: str) -> set[str]:
        return _reach(self._callees, service)

    def route(self, caller: str, callee: str, preferred: Collection[str] = ()) -> list[str]:
        """The shortest way from one to the other, through the `preferred` where there are several. Empty if none."""
        routes, todo = {caller: [caller]}, [caller]
        for name in todo:  # grows as it is walked
            for each in sorted(self.callees(name) - routes.keys(), key=lambda each: (each not in preferred, each)):
                routes[each] = [*routes[name], each]
                todo.append(each)
        return routes.get(callee, [])


def _reach(links: Mapping[str, set[str]], start: str) -> set[str]:
    found, todo = {start}, [start]
    while todo:
        fresh = links.get(todo.pop(), set()) - found
        found |= fresh
        todo += fresh
    return found - {start}
