{{- if .Values.alertmanagerConfig.enabled }}
apiVersion: monitoring.coreos.com/v1alpha1
kind: AlertmanagerConfig
metadata:
  {{- include "pulseagent.identity" . | nindent 2 }}
  labels: {{- toYaml .Values.alertmanagerConfig.labels | nindent 4 }}
spec:
  route:
    receiver: pulseagent
    matchers:
      - {name: alertname, matchType: "!~", value: Watchdog|InfoInhibitor} # both fire by design
    # By the stack's own grouping, a namespace's second alert would wait five minutes.
    groupBy: [namespace, alertname]
    groupWait: 5s
    groupInterval: 30s
  receivers:
    - name: pulseagent
      webhookConfigs:
        - url: {{ include "pulseagent.webhook" . }}
          sendResolved: true
          maxAlerts: 1000
          httpConfig:
            authorization:
              type: Bearer
              credentials: {name: {{ toYaml .Values.existingSecret }}, key: PULSE_WEBHOOK_TOKEN}
{{- end }}
