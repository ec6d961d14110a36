"""Which component has which metrics, and in which namespace, going by the samples."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence

from tools.diagnosis.map.directory import Directory
from tools.diagnosis.map.naming import call_labels, plain
from tools.diagnosis.observe.samples import owner_labels
from tools.prometheus.client import Series

FEW = 3  # owners. A metric with more is one that a component with no samples may have had too


class Layout:
    def __init__(self, samples: Sequence[Series], directory: Directory) -> None:
        self.samples = samples
        self.components: set[str] = set()
        self.between: list[Series] = []  # a mesh's, or a graph's from traces: they measure every call of every service
        self._own: dict[str, list[Series]] = defaultdict(list)
        self._anybodys: list[Series] = []
        self._owners: dict[str, set[str]] = defaultdict(set)  # by metric
        self._namespaces: dict[str, set[str]] = defaultdict(set)  # by component
        told_apart = set(map(plain, owner_labels(directory.naming)))
        for sample in samples:
            labels = sample.labels
            if call := call_labels(labels):
                self.between.append(sample)
                self.components.add(directory.by_label(call[1], labels[call[1]]))
            elif (label := directory.naming.owner_label(labels)) and plain(label) in told_apart:
                self.components.add(owner := directory.by_label(label, labels[label]))
                self._own[owner].append(sample)
                self._owners[labels["__name__"]].add(owner)
                self._namespaces[owner] |= {labels["namespace"]} if "namespace" in labels else set()
            else:
                self._anybodys.append(sample)

    def owners(self, metric: str) -> set[str]:
        """Empty if its series do not tell."""
        return self._owners.get(metric, set())

    def home(self, component: str, alerts: str | None) -> str | None:
        """Its namespace. Of namesakes, the one beside the alert is meant."""
        namespaces = self._namespaces.get(component, set())
        return alerts if alerts in namespaces else min(namespaces) if len(namespaces) == 1 else None

    def of(self, components: Collection[str]) -> list[Series]:
        """Samples of every metric that may measure them, but for those `between` services."""
        unsampled = any(all(s.labels["__name__"] == "up" for s in self._own.get(name, ())) for name in components)
        own = [sample for name in components for sample in self._own.get(name, ())]
        return [*own, *_one_of_each_shape(self._anybodys), *(self.shared() if unsampled else ())]

    def shared(self) -> list[Series]:
        common = (s for its in self._own.values() for s in its if len(self._owners[s.labels["__name__"]]) > FEW)
        return _one_of_each_shape(common)


def _one_of_each_shape(samples: Iterable[Series]) -> list[Series]:
    return list({(s.labels["__name__"], s.labels.get("namespace"), frozenset(s.labels)): s for s in samples}.values())
