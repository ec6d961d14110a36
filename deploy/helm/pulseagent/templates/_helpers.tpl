{{/* Whatever comes from a value or a name goes through toYaml, so that `true` or `a: b` stays text. */}}

{{/* The objects are named for the release, so `pulseagent` gives those of deploy/kubernetes. */}}
{{- define "pulseagent.identity" -}}
name: {{ toYaml .Release.Name }}
namespace: {{ toYaml .Release.Namespace }}
{{- end }}

{{- define "pulseagent.selector" -}}
app.kubernetes.io/name: {{ toYaml .Release.Name }}
{{- end }}

{{- define "pulseagent.subjects" -}}
subjects:
  - kind: ServiceAccount
    {{- include "pulseagent.identity" . | nindent 4 }}
{{- end }}

{{- define "pulseagent.image" -}}
{{- with .Values.image }}{{ .repository }}{{ if .digest }}@{{ .digest }}{{ else }}:{{ .tag }}{{ end }}{{ end }}
{{- end }}

{{/* A claim's access mode cannot be changed, so each mode has its own. */}}
{{- define "pulseagent.claim" -}}
{{- $suffix := eq .Values.persistence.accessMode "ReadWriteMany" | ternary "-shared" "" }}
{{- .Values.persistence.existingClaim | default (print .Release.Name $suffix) }}
{{- end }}

{{- define "pulseagent.webhook" -}}
http://{{ .Release.Name }}.{{ .Release.Namespace }}.svc:8080/api/alerts
{{- end }}

{{- define "pulseagent.isMonitored" -}}
{{- $wanted := toString .Values.serviceMonitor.enabled }}
{{- $isKnown := .Capabilities.APIVersions.Has "monitoring.coreos.com/v1/ServiceMonitor" }}
{{- if or (eq $wanted "true") (and (eq $wanted "auto") $isKnown) }}yes{{ end }}
{{- end }}
