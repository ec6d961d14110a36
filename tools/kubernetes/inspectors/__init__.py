"""What can be wrong in a cluster: one file for each family of faults."""

from tools.diagnosis.inspect.inspector import Inspector

INSPECTORS: tuple[Inspector, ...] = ()
