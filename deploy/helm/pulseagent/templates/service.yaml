apiVersion: v1
kind: Service
metadata:
  {{- include "pulseagent.identity" . | nindent 2 }}
  labels:
    {{- include "pulseagent.selector" . | nindent 4 }}
    app.kubernetes.io/part-of: pulseagent
spec:
  selector: { {{- include "pulseagent.selector" . -}} }
  ports:
    - {name: http, port: 8080, targetPort: http}
