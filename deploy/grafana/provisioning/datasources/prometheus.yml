apiVersion: 1
datasources:
  - name: Prometheus
    uid: prometheus
    type: prometheus
    access: proxy
    url: $PULSEAGENT_PROMETHEUS
    isDefault: true
    jsonData:
      timeInterval: 5s
