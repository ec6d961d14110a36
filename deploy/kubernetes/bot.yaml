# Written by deploy/helm/generate.py from the chart.
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: pulseagent
  namespace: pulseagent
spec:
  accessModes: [ReadWriteOnce]
  resources:
    requests: {storage: 5Gi}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: pulseagent
  namespace: pulseagent
spec:
  replicas: 1
  strategy: {type: Recreate} # the volume serves one pod at a time
  selector:
    matchLabels: {app.kubernetes.io/name: pulseagent}
  template:
    metadata:
      labels:
        app.kubernetes.io/name: pulseagent
    spec:
      serviceAccountName: pulseagent
      enableServiceLinks: false
      terminationGracePeriodSeconds: 40
      securityContext:
        fsGroup: 10001
        runAsGroup: 10001
        runAsNonRoot: true
        runAsUser: 10001
        seccompProfile:
          type: RuntimeDefault
        sysctls:
        - name: net.ipv4.ping_group_range
          value: 10001 10001
      containers:
        - name: pulseagent
          image: pulseagent:latest
          imagePullPolicy: IfNotPresent
          envFrom:
            - secretRef: {name: pulseagent}
          env: # these win over the Secret, which may have been made from a laptop's .env
            - {name: PULSE_HOST, value: 0.0.0.0}
            - {name: PULSE_PORT, value: "8080"}
            - {name: PULSE_DATA_DIR, value: /data}
            - {name: PULSE_CONFIG, value: /etc/pulseagent/pulseagent.yaml}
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
          resources:
            limits:
              memory: 1Gi
            requests:
              cpu: 100m
              memory: 256Mi
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: data, mountPath: /data}
            - {name: config, mountPath: /etc/pulseagent, readOnly: true}
            - {name: tmp, mountPath: /tmp}
      volumes:
        - name: data
          persistentVolumeClaim: {claimName: pulseagent}
        - name: config
          configMap: {name: pulseagent}
        - name: tmp
          emptyDir: {sizeLimit: 1Gi}
---
apiVersion: v1
kind: Service
metadata:
  name: pulseagent
  namespace: pulseagent
  labels:
    app.kubernetes.io/name: pulseagent
    app.kubernetes.io/part-of: pulseagent
spec:
  selector: {app.kubernetes.io/name: pulseagent}
  ports:
    - {name: http, port: 8080, targetPort: http}
