apiVersion: v1
kind: ServiceAccount
metadata:
  {{- include "pulseagent.identity" . | nindent 2 }}
  {{- with .Values.serviceAccountAnnotations }}
  annotations: {{- toYaml . | nindent 4 }}
  {{- end }}
{{- if not .Values.cluster.enabled }}
automountServiceAccountToken: false
{{- end }}
