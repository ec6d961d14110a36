"""Divides the lines that may be read: errors first, then warnings, and evenly among services."""

from collections.abc import Sequence


def evenly(wanted: Sequence[int], room: int) -> list[int]:
    """What one does not need goes to the others."""
    given = [0] * len(wanted)
    for served, place in enumerate(sorted(range(len(wanted)), key=wanted.__getitem__)):
        given[place] = min(wanted[place], room // (len(wanted) - served))
        room -= given[place]
    return given


def gravest_first(wanted: Sequence[Sequence[int]], room: int) -> list[tuple[int, ...]]:
    """Each service's counts, gravest first, cut to fit. A level leaves a third of the room to those below it."""
    levels = list(zip(*wanted, strict=True))
    given = []
    for place, counts in enumerate(levels):
        below = sum(map(sum, levels[place + 1 :]))
        given.append(evenly(counts, room - min(below, room // 3)))
        room -= sum(given[-1])
    return list(zip(*given, strict=True))
