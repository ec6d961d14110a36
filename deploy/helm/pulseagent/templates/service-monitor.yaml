{{- if include "pulseagent.isMonitored" . }}
{{- $stack := .Values.kubePrometheusStack }}
{{- /* The stack's Prometheus looks in every namespace, but only at what bears the name of its release. */}}
{{- $labels := $stack.enabled | ternary (dict "release" $stack.release) dict }}
apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
metadata:
  {{- include "pulseagent.identity" . | nindent 2 }}
  labels: {{- mergeOverwrite $labels .Values.serviceMonitor.labels | toYaml | nindent 4 }}
spec:
  selector:
    matchLabels: { {{- include "pulseagent.selector" . -}} }
  jobLabel: app.kubernetes.io/part-of # the rules and the dashboard know the job as `pulseagent`
  endpoints:
    - {port: http, path: /metrics, interval: 15s} # the rules take rates over a minute
{{- end }}
