{{- /* Values that are each allowed, and do not go together. */}}
{{- if gt (int .Values.replicas) 1 }}
  {{- if eq .Values.store "sqlite" }}
    {{- fail "replicas: SQLite serves one replica. For more, set store=postgresql and put PULSE_STORE_URL in the Secret." }}
  {{- end }}
  {{- if and .Values.persistence.enabled (ne .Values.persistence.accessMode "ReadWriteMany") }}
    {{- fail "replicas: they must share their notes, which are files. Set persistence.accessMode=ReadWriteMany, with a storageClass or existingClaim that allows it. Or set persistence.enabled=false, and each pod's notes end with it." }}
  {{- end }}
{{- end }}

{{- range $name, $action := .Values.actions }}
  {{- if not $.Values.cluster.enabled }}
    {{- fail (printf "actions.%s: it needs cluster.enabled=true." $name) }}
  {{- end }}
  {{- range $action.namespaces }}
    {{- if and $.Values.cluster.namespaces (not (has . $.Values.cluster.namespaces)) }}
      {{- fail (printf "actions.%s: %s is not among cluster.namespaces, and it acts only where it may look." $name .) }}
    {{- end }}
  {{- end }}
  {{- if gt (int (dig "min_replicas" 1 $action)) (int (dig "max_replicas" 10 $action)) }}
    {{- fail (printf "actions.%s: min_replicas is above max_replicas, which is 10 by default." $name) }}
  {{- end }}
{{- end }}

{{- range list "PULSE_HOST" "PULSE_PORT" "PULSE_DATA_DIR" "PULSE_CONFIG" }}
  {{- if hasKey $.Values.env . }}
    {{- fail (printf "env.%s: the chart sets it, to fit the pod's port and volumes." .) }}
  {{- end }}
{{- end }}
{{- if hasKey .Values.env "PULSE_STORE_URL" }}
  {{- fail "env.PULSE_STORE_URL: put it in the Secret, and set store=postgresql." }}
{{- end }}
{{- if hasKey .Values.files "pulseagent.yaml" }}
  {{- fail "files: the chart writes pulseagent.yaml. Put yours under `config`." }}
{{- end }}
