# The address and the token's file are those of compose.yaml. start.sh runs a copy with local ones.
route:
  receiver: pulseagent
  group_by: [alertname, job]
  group_wait: 5s # short, because the bot joins related alerts by itself
  group_interval: 30s
  repeat_interval: 4h

receivers:
  - name: pulseagent
    webhook_configs:
      - url: http://pulseagent:8080/api/alerts
        send_resolved: true # how the bot learns that a fix worked
        max_alerts: 1000
        http_config:
          authorization:
            credentials_file: /run/secrets/webhook_token
