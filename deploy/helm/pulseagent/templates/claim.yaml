{{- if and .Values.persistence.enabled (not .Values.persistence.existingClaim) }}
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: {{ include "pulseagent.claim" . | toYaml }}
  namespace: {{ toYaml .Release.Namespace }}
  annotations:
    helm.sh/resource-policy: keep
spec:
  accessModes: [{{ .Values.persistence.accessMode }}]
  {{- with .Values.persistence.storageClass }}
  storageClassName: {{ toYaml . }}
  {{- end }}
  resources:
    requests: {storage: {{ toYaml .Values.persistence.size }}}
{{- end }}
