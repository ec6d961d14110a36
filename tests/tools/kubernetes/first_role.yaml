# The role as it was first released, which those who have not applied rbac.yaml again still have.
apiVersion: v1
kind: ServiceAccount
metadata:
  name: first-release
  namespace: pulseagent
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: first-release
rules:
  - apiGroups: [""]
    resources: [pods, events, persistentvolumeclaims, nodes, namespaces]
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
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: first-release
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: first-release
subjects:
  - kind: ServiceAccount
    name: first-release
    namespace: pulseagent
