{{/* The stack's servers, as sources. One whose variable is under `env` is left to that. */}}
{{- define "pulseagent.stackSources" -}}
{{- $stack := .Values.kubePrometheusStack }}
{{- $sources := dict }}
{{- if $stack.enabled }}
  {{- /* The stack adds its own name to a release's that lacks it, and keeps 26 characters. */}}
  {{- $suffix := contains "kube-prometheus-stack" $stack.release | ternary "" "-kube-prometheus-stack" }}
  {{- $prefix := print $stack.release $suffix | trunc 26 | trimSuffix "-" }}
  {{- range $type, $port := dict "prometheus" 9090 "alertmanager" 9093 }}
    {{- if not (hasKey $.Values.env (printf "%s_URL" (upper $type))) }}
      {{- $url := printf "http://%s-%s.%s.svc:%d" $prefix $type $stack.namespace $port }}
      {{- $_ := set $sources $type (dict "type" $type "url" $url) }}
    {{- end }}
  {{- end }}
{{- end }}
{{- toYaml $sources }}
{{- end }}

{{- define "pulseagent.config" -}}
{{- $sources := include "pulseagent.stackSources" . | fromYaml }}
{{- if .Values.cluster.enabled }}
  {{- $cluster := dict "type" "kubernetes" }}
  {{- with .Values.cluster.namespaces }}{{ $_ := set $cluster "namespaces" . }}{{ end }}
  {{- with .Values.actions }}{{ $_ := set $cluster "actions" (deepCopy .) }}{{ end }}
  {{- if not .Values.cluster.configMaps }}{{ $_ := set $cluster "config_maps" false }}{{ end }}
  {{- $_ := set $sources "cluster" $cluster }}
{{- end }}
{{- mergeOverwrite (dict "sources" $sources) (deepCopy .Values.config) | toYaml }}
{{ end }}

{{/* The variables that differ between installs. */}}
{{- define "pulseagent.variables" -}}
{{- $variables := dict }}
{{- /* A Secret made from a laptop's .env names the laptop's servers. An empty variable is one that is not set. */}}
{{- range $type, $_ := include "pulseagent.stackSources" . | fromYaml }}
  {{- $_ := set $variables (printf "%s_URL" (upper $type)) "" }}
{{- end }}
{{- if eq .Values.store "postgresql" }}{{ $_ := set $variables "PULSE_MEMORY_DIR" "/notes/memories" }}{{ end }}
{{- with .Values.ingress }}
  {{- $scheme := empty .tlsSecret | ternary "http" "https" }}
  {{- if .host }}{{ $_ := set $variables "PULSE_PUBLIC_URL" (printf "%s://%s" $scheme .host) }}{{ end }}
{{- end }}
{{- range $name, $value := .Values.env }}
  {{- /* Kubernetes would fill in $(NAME), and Go would print a million as 1e+06. */}}
  {{- $_ := set $variables $name (kindIs "string" $value | ternary $value (toJson $value) | replace "$" "$$") }}
{{- end }}
{{- toJson $variables }}
{{- end }}
