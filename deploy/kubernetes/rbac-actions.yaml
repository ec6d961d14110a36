# Written by deploy/helm/generate.py from the chart.
# What the built-in actions need on top of rbac.yaml. Apply it once for each namespace where they may act:
#
#   kubectl apply -n shop -f deploy/kubernetes/rbac-actions.yaml
#
# Whoever may patch a workload may make it run anything, so this is never granted across the cluster.
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: pulseagent-act
rules:
  # restart_workload and rollback_workload
  - apiGroups: [apps]
    resources: [deployments, statefulsets, daemonsets]
    verbs: [patch]
  # scale_workload
  - apiGroups: [apps]
    resources: [deployments/scale, statefulsets/scale]
    verbs: [patch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: pulseagent-act
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: pulseagent-act
subjects:
  - kind: ServiceAccount
    name: pulseagent
    namespace: pulseagent
