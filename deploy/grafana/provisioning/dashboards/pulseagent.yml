apiVersion: 1
providers:
  - name: PulseAgent
    type: file
    options:
      path: $PULSEAGENT_DASHBOARDS
