{{- $role := printf "%s-act" .Release.Name | toYaml }}
{{- $allowedIn := dict }}
{{- range $name, $action := .Values.actions }}
  {{- range $action.namespaces }}{{ $_ := set $allowedIn . (append (dig . list $allowedIn) $name) }}{{ end }}
{{- end }}
{{- range $namespace, $allowed := $allowedIn }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: {{ $role }}
  namespace: {{ toYaml $namespace }}
rules:
  {{- if or (has "restart" $allowed) (has "rollback" $allowed) }}
  # restart_workload and rollback_workload
  - apiGroups: [apps]
    resources: [deployments, statefulsets, daemonsets]
    verbs: [patch]
  {{- end }}
  {{- if has "scale" $allowed }}
  # scale_workload
  - apiGroups: [apps]
    resources: [deployments/scale, statefulsets/scale]
    verbs: [patch]
  {{- end }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: {{ $role }}
  namespace: {{ toYaml $namespace }}
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: {{ $role }}
{{ include "pulseagent.subjects" $ }}
{{- end }}
