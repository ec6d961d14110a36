{{- if gt (int .Values.replicas) 1 }}
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  {{- include "pulseagent.identity" . | nindent 2 }}
spec:
  maxUnavailable: 1
  selector:
    matchLabels: { {{- include "pulseagent.selector" . -}} }
{{- end }}
