# Written by deploy/helm/generate.py from the chart.
# All that PulseAgent needs to read a cluster. It grants no Secrets, no exec and no writes.
# To keep it to some namespaces, replace the ClusterRoleBinding with a RoleBinding in each: see docs/kubernetes.md.
apiVersion: v1
kind: Namespace
metadata:
  name: pulseagent
---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: pulseagent
  namespace: pulseagent
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: pulseagent-read
rules:
  - apiGroups: [""]
    resources: [pods, events, services, serviceaccounts, resourcequotas, persistentvolumeclaims]
    verbs: [list]
  - apiGroups: [""]
    resources: [nodes, namespaces, persistentvolumes]
    verbs: [list]
  - apiGroups: [""]
    resources: [pods/log]
    verbs: [get]
  - apiGroups: [apps]
    resources: [deployments, statefulsets, daemonsets, replicasets, controllerrevisions]
    verbs: [get, list]
  - apiGroups: [batch]
    resources: [jobs, cronjobs]
    verbs: [list]
  - apiGroups: [autoscaling]
    resources: [horizontalpodautoscalers]
    verbs: [list]
  - apiGroups: [discovery.k8s.io]
    resources: [endpointslices]
    verbs: [list]
  - apiGroups: [networking.k8s.io]
    resources: [ingresses, networkpolicies]
    verbs: [list]
  - apiGroups: [gateway.networking.k8s.io]
    resources: [httproutes]
    verbs: [list]
  - apiGroups: [storage.k8s.io]
    resources: [storageclasses]
    verbs: [list]
  - apiGroups: [coordination.k8s.io]
    resources: [leases]
    resourceNames: [kube-scheduler]
    verbs: [get]
  # For the hosts and routes in them. To withhold it, delete this rule and set `config_maps: false` on the source.
  - apiGroups: [""]
    resources: [configmaps]
    verbs: [get]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: pulseagent-read
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: pulseagent-read
subjects:
  - kind: ServiceAccount
    name: pulseagent
    namespace: pulseagent
