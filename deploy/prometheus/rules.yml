# Probes and scrapes are not traffic: they never stop, and /readyz fails by design while Slack is away.
# Streams are not slow: kind="stream" marks event streams and requests that wait for the model.
groups:
  - name: pulseagent
    rules:
      # Silence is normal for an on-call bot. This needs an hour of unbroken traffic first, and not from open pages.
      - alert: LowQPS
        expr: |
          sum by (job) (rate(pulseagent_http_requests_total{route=~"/api/(alerts|changes|chat)|/chat"}[5m])) < 0.5
          and
          count_over_time((
            sum by (job) (rate(pulseagent_http_requests_total{route=~"/api/(alerts|changes|chat)|/chat"}[5m])) > 5
          )[1h:1m] offset 15m) >= 58
        for: 5m
        labels: {severity: info}
        annotations:
          summary: PulseAgent was busy for an hour, and its traffic has stopped

      - alert: HighP99
        expr: |
          histogram_quantile(0.99, sum by (job, le) (
            rate(pulseagent_http_request_duration_ms_bucket{kind!="stream", route!~"/metrics|/healthz|/readyz"}[1m])
          )) > 1000
          and
          sum by (job) (
            rate(pulseagent_http_request_duration_ms_count{kind!="stream", route!~"/metrics|/healthz|/readyz"}[1m])
          ) > 1
        for: 1m
        labels: {severity: warning}
        annotations:
          summary: PulseAgent's p99 latency is {{ $value | printf "%.0f" }} ms

      - alert: HighErrorRate
        expr: |
          sum by (job) (rate(pulseagent_http_requests_total{status=~"5..", route!~"/metrics|/healthz|/readyz"}[1m]))
          /
          sum by (job) (rate(pulseagent_http_requests_total{route!~"/metrics|/healthz|/readyz"}[1m])) > 0.05
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: "{{ $value | humanizePercentage }} of PulseAgent's requests are failing"

      - alert: HighActive
        expr: sum by (job, instance) (pulseagent_http_active_requests{kind!="stream"}) > 50
        for: 30s
        labels: {severity: warning}
        annotations:
          summary: PulseAgent has {{ $value }} requests in progress

      # The bot cannot report this one. Route it to your pager.
      - alert: PulseAgentDown
        expr: up{job="pulseagent"} == 0 or pulseagent_store_up == 0
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: PulseAgent or its store does not answer, so alerts are not being triaged
