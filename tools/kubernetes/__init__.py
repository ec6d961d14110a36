"""A Kubernetes cluster: its state, its logs, its recent changes, and three ways to mend a workload."""
