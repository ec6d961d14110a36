"""A Kubernetes cluster, and what may be done to it."""

from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, field_validator, model_validator

from tools.source import Config, SourceConfig, Strings


def _not_empty(approvers: list[str]) -> list[str]:
    if not approvers:
        raise ValueError("must list at least one Slack user or group, `web` or `terminal`")
    return approvers


class WorkloadActionConfig(Config):
    approvers: Annotated[Strings, AfterValidator(_not_empty)]
    """Who may approve it: Slack users or groups by id, `web`, `terminal`."""
    namespaces: Strings = Field(default_factory=list)
    """Where it may act. By default, in all of the source's namespaces."""


class ScaleConfig(WorkloadActionConfig):
    min_replicas: int = Field(default=1, ge=0)
    """The fewest replicas that it may ask for. 0 lets it stop a service."""
    max_replicas: int = Field(default=10, ge=1)
    """The most replicas that it may ask for."""

    @model_validator(mode="after")
    def _in_order(self) -> Self:
        if self.min_replicas > self.max_replicas:
            raise ValueError(f"min_replicas, {self.min_replicas}, is above max_replicas, {self.max_replicas}")
        return self


class KubernetesActions(Config):
    restart: WorkloadActionConfig | None = None
    """Offers `restart_workload`, which replaces a workload's pods."""
    scale: ScaleConfig | None = None
    """Offers `scale_workload`, which sets a workload's number of replicas."""
    rollback: WorkloadActionConfig | None = None
    """Offers `rollback_workload`, which returns a workload to an earlier revision."""

    @field_validator("*", mode="before")
    @classmethod
    def _listed_means_wanted(cls, action: object) -> object:
        """A bare `restart:` is told what it lacks, and not silently left off."""
        return {} if action is None else action


class KubernetesConfig(SourceConfig):
    type: Literal["kubernetes"] = "kubernetes"
    """Always `kubernetes`."""
    kubeconfig: Path | None = None
    """By default `$KUBECONFIG` or `~/.kube/config` and, without those, the pod's own service account."""
    context: str | None = None
    """A context in the kubeconfig. By default, its current one."""
    namespaces: Strings = Field(default_factory=list)
    """The namespaces that it may look at. By default, all."""
    timeout: float = Field(default=20, gt=0)
    """Seconds allowed for one request."""
    max_log_pods: int = Field(default=60, ge=1, le=500)
    """The most pods whose logs one search reads. Troubled pods come first."""
    config_maps: bool = True
    """Whether a diagnosis reads the ConfigMaps that workloads use, for the hosts and routes in them."""
    actions: KubernetesActions = Field(default_factory=KubernetesActions)
    """The built-in actions. Each is off until it is listed here."""

    @model_validator(mode="after")
    def _acts_only_where_it_looks(self) -> Self:
        for name, action in self.actions:
            if action and self.namespaces and (outside := sorted({*action.namespaces} - {*self.namespaces})):
                raise ValueError(f"actions.{name} lists {outside[0]}, which is not among the source's namespaces")
        return self
