apiVersion: v1
kind: ConfigMap
metadata:
  {{- include "pulseagent.identity" . | nindent 2 }}
data:
  pulseagent.yaml: {{ include "pulseagent.config" . | toJson }}
  {{- range $name, $content := .Values.files }}
  {{ toJson $name }}: {{ toJson $content }}
  {{- end }}
