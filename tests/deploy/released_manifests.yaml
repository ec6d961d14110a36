# rbac.yaml and bot.yaml of deploy/kubernetes as they were released before the chart, which people's clusters hold.
apiVersion: v1
kind: Namespace
metadata:
  name: pulseagent
---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: pulseagent
  namespace: pulseagent
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: pulseagent-read
rules:
  - apiGroups: [""]
    resources: [pods, events, services, serviceaccounts, resourcequotas, persistentvolumeclaims]
    verbs: [list]
  - apiGroups: [""]
    resources: [nodes, namespaces, persistentvolumes]
    verbs: [list]
  - apiGroups: [""]
    resources: [pods/log]
    verbs: [get]
  - apiGroups: [apps]
    resources: [deployments, statefulsets, daemonsets, replicasets, controllerrevisions]
    verbs: [get, list]
  - apiGroups: [batch]
    resources: [jobs, cronjobs]
    verbs: [list]
  - apiGroups: [autoscaling]
    resources: [horizontalpodautoscalers]
    verbs: [list]
  - apiGroups: [discovery.k8s.io]
    resources: [endpointslices]
    verbs: [list]
  - apiGroups: [networking.k8s.io]
    resources: [ingresses, networkpolicies]
    verbs: [list]
  - apiGroups: [gateway.networking.k8s.io]
    resources: [httproutes]
    verbs: [list]
  - apiGroups: [storage.k8s.io]
    resources: [storageclasses]
    verbs: [list]
  - apiGroups: [coordination.k8s.io]
    resources: [leases]
    resourceNames: [kube-scheduler]
    verbs: [get]
  # For the hosts and routes in them. To withhold it, delete this rule and set `config_maps: false` on the source.
  - apiGroups: [""]
    resources: [configmaps]
    verbs: [get]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: pulseagent-read
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: pulseagent-read
subjects:
  - kind: ServiceAccount
    name: pulseagent
    namespace: pulseagent
---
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
  # The store is SQLite, on one volume. For more replicas, see docs/deploying.md.
  replicas: 1
  strategy: {type: Recreate}
  selector:
    matchLabels: {app.kubernetes.io/name: pulseagent}
  template:
    metadata:
      labels: {app.kubernetes.io/name: pulseagent}
    spec:
      serviceAccountName: pulseagent
      enableServiceLinks: false
      terminationGracePeriodSeconds: 40
      securityContext:
        runAsNonRoot: true
        runAsUser: 10001
        runAsGroup: 10001
        fsGroup: 10001
        seccompProfile: {type: RuntimeDefault}
        sysctls:
          - {name: net.ipv4.ping_group_range, value: "10001 10001"} # ping, with no capability
      containers:
        - name: pulseagent
          image: pulseagent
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
            requests: {cpu: 100m, memory: 256Mi}
            limits: {memory: 1Gi}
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
  labels: {app.kubernetes.io/name: pulseagent}
spec:
  selector: {app.kubernetes.io/name: pulseagent}
  ports:
    - {name: http, port: 8080, targetPort: http}
