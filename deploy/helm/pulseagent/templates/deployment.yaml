{{- $isOnPostgres := eq .Values.store "postgresql" }}
{{- $checksum := include (print .Template.BasePath "/config.yaml") . | sha256sum }}
{{- $selector := include "pulseagent.selector" . }}
apiVersion: apps/v1
kind: Deployment
metadata:
  {{- include "pulseagent.identity" . | nindent 2 }}
spec:
  replicas: {{ int .Values.replicas }}
  {{- if gt (int .Values.replicas) 1 }}
  strategy:
    type: RollingUpdate
    rollingUpdate: {maxUnavailable: 0, maxSurge: 1}
  {{- else }}
  strategy: {type: Recreate} # the volume serves one pod at a time
  {{- end }}
  selector:
    matchLabels: { {{- $selector -}} }
  template:
    metadata:
      labels: {{- merge (fromYaml $selector) .Values.podLabels | toYaml | nindent 8 }}
      annotations: {{- merge (dict "checksum/config" $checksum) .Values.podAnnotations | toYaml | nindent 8 }}
    spec:
      serviceAccountName: {{ toYaml .Release.Name }}
      enableServiceLinks: false
      terminationGracePeriodSeconds: 40
      securityContext: {{- toYaml .Values.podSecurityContext | nindent 8 }}
      {{- with .Values.image.pullSecrets }}
      imagePullSecrets:
        {{- range . }}
        - name: {{ toYaml . }}
        {{- end }}
      {{- end }}
      {{- range $field, $value := pick .Values "nodeSelector" "tolerations" "affinity" "priorityClassName" }}
      {{- if $value }}{{ dict $field $value | toYaml | nindent 6 }}{{ end }}
      {{- end }}
      {{- if gt (int .Values.replicas) 1 }}
      topologySpreadConstraints:
        - topologyKey: kubernetes.io/hostname
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: { {{- $selector -}} }
      {{- end }}
      containers:
        - name: pulseagent
          image: {{ include "pulseagent.image" . | toYaml }}
          imagePullPolicy: {{ .Values.image.pullPolicy }}
          envFrom:
            - secretRef: {name: {{ toYaml .Values.existingSecret }}}
          env: # these win over the Secret, which may have been made from a laptop's .env
            - {name: PULSE_HOST, value: 0.0.0.0}
            - {name: PULSE_PORT, value: "8080"}
            - {name: PULSE_DATA_DIR, value: /data}
            - {name: PULSE_CONFIG, value: /etc/pulseagent/pulseagent.yaml}
            {{- if $isOnPostgres }}
            - name: PULSE_STORE_URL # without it no pod starts, where each would begin a SQLite of its own
              valueFrom:
                secretKeyRef: {name: {{ toYaml .Values.existingSecret }}, key: PULSE_STORE_URL}
            {{- end }}
            {{- range $name, $value := include "pulseagent.variables" . | fromJson }}
            - {name: {{ toJson $name }}, value: {{ toJson $value }}}
            {{- end }}
          ports:
            - {name: http, containerPort: 8080}
          startupProbe:
            httpGet: {path: /healthz, port: http}
            periodSeconds: 2
            failureThreshold: 60
          livenessProbe:
            httpGet: {path: /healthz, port: http}
            timeoutSeconds: 5
            failureThreshold: 6
          # Not /readyz, which also fails while Slack is away. Alerts must still be taken in then.
          readinessProbe:
            httpGet: {path: /healthz, port: http}
            timeoutSeconds: 5
          resources: {{- toYaml .Values.resources | nindent 12 }}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            {{- if $isOnPostgres }}
            - {name: data, mountPath: /notes}
            - {name: own, mountPath: /data} # replicas must not rotate each other's log of calls
            {{- else }}
            - {name: data, mountPath: /data}
            {{- end }}
            - {name: config, mountPath: /etc/pulseagent, readOnly: true}
            - {name: tmp, mountPath: /tmp}
            {{- with .Values.extraVolumeMounts }}{{ toYaml . | nindent 12 }}{{ end }}
      volumes:
        - name: data
          {{- if .Values.persistence.enabled }}
          persistentVolumeClaim: {claimName: {{ include "pulseagent.claim" . | toYaml }}}
          {{- else }}
          emptyDir: {sizeLimit: {{ toYaml .Values.persistence.size }}}
          {{- end }}
        {{- if $isOnPostgres }}
        - name: own
          emptyDir: {sizeLimit: 1Gi}
        {{- end }}
        - name: config
          configMap: {name: {{ toYaml .Release.Name }}}
        - name: tmp
          emptyDir: {sizeLimit: 1Gi}
        {{- with .Values.extraVolumes }}{{ toYaml . | nindent 8 }}{{ end }}
