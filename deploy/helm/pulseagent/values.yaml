# No image is published. Build deploy/Dockerfile, push it, and name it here.
image:
  repository: pulseagent
  tag: latest
  digest: "" # sha256:…, in place of the tag
  pullPolicy: IfNotPresent
  pullSecrets: [] # names

# A Secret of yours in this namespace. Each of its keys becomes a variable. It must hold PULSE_API_TOKEN and
# PULSE_WEBHOOK_TOKEN, and is the place for Slack's tokens, the model's key and PULSE_STORE_URL.
existingSecret: pulseagent

# Variables that are no secret, such as SLACK_ALERT_CHANNEL: "#oncall". They win over the Secret's.
env: {}

# pulseagent.yaml, laid over the sources that the chart writes: `cluster`, `prometheus` and `alertmanager`.
# ${NAME} is filled in from the variables. Helm reads `no` as false and 1.10 as 1.1, so put such text in quotes.
config: {}

# Files to put beside the config in /etc/pulseagent, by name: a plugin, a certificate authority.
files: {}

# The cluster that it runs in, as a source, and the role that reads it. The role grants no Secrets.
cluster:
  enabled: true
  namespaces: [] # only these. By default all, and the nodes and volumes
  configMaps: true # read for the hosts and routes in them

# What it may propose to do to workloads, and where. Each gets a role in its namespaces, and none across the cluster.
#   restart: {approvers: [U012ABCDEF], namespaces: [shop]}
#   rollback: {approvers: [U012ABCDEF], namespaces: [shop]}
#   scale: {approvers: [U012ABCDEF, web], namespaces: [shop], min_replicas: 2, max_replicas: 20}
actions: {}

# Give the name and namespace that `helm list -A` shows for the stack. Its Prometheus and Alertmanager become sources,
# in place of any PROMETHEUS_URL and ALERTMANAGER_URL in the Secret.
kubePrometheusStack:
  enabled: true
  release: kube-prometheus-stack
  namespace: monitoring

serviceMonitor:
  enabled: auto # true, false, or auto: where the cluster knows the kind
  labels: {} # besides the stack's `release`

# Sends Alertmanager's alerts to the bot. It is off because it can take alerts away from your pager:
# read "Alerts from kube-prometheus-stack" in docs/deploying.md first.
alertmanagerConfig:
  enabled: false
  labels: {}

store: sqlite # or postgresql, at the Secret's PULSE_STORE_URL
replicas: 1 # more need postgresql

# The volume for the notes and, with sqlite, the store. It outlives `helm uninstall`.
persistence:
  enabled: true
  size: 5Gi
  storageClass: "" # by default, the cluster's
  accessMode: ReadWriteOnce # ReadWriteMany, for replicas to share their notes
  existingClaim: ""

# The page and the API. A host turns it on, and sets PULSE_PUBLIC_URL.
ingress:
  host: ""
  className: ""
  tlsSecret: ""
  annotations: {}

resources:
  requests: {cpu: 100m, memory: 256Mi}
  limits: {memory: 1Gi}

podSecurityContext:
  runAsNonRoot: true
  runAsUser: 10001
  runAsGroup: 10001
  fsGroup: 10001
  seccompProfile: {type: RuntimeDefault}
  sysctls:
    - {name: net.ipv4.ping_group_range, value: "10001 10001"} # ping, with no capability

serviceAccountAnnotations: {}
podAnnotations: {}
podLabels: {}
nodeSelector: {}
tolerations: []
affinity: {}
priorityClassName: ""
extraVolumes: []
extraVolumeMounts: []
