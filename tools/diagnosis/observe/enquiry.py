"""What a source is told of the question, once the map is drawn."""

from dataclasses import dataclass, field
from time import monotonic

from engine.context import Context
from tools.diagnosis.map.directory import Directory
from tools.diagnosis.map.nearness import Nearness
from tools.window import Window


@dataclass(frozen=True)
class Enquiry:
    window: Window  # of the trouble
    baseline: Window  # before it
    directory: Directory
    nearness: Nearness
    context: Context
    for_map: bool = False  # only what bears on the map is wanted
    began: float = field(default_factory=monotonic)  # from when patience with far sources runs
