# promtool test rules deploy/prometheus/rules.test.yml
# A series is written start+step x count, so at 15 s a step of 150 is 10 a second.
rule_files: [rules.yml]
evaluation_interval: 15s

tests:
  - name: an idle bot raises nothing, though it is probed and Slack is away
    interval: 15s
    input_series:
      - {series: 'up{job="pulseagent"}', values: 1x480}
      - {series: 'pulseagent_store_up{job="pulseagent"}', values: 1x480}
      - {series: 'pulseagent_http_requests_total{job="pulseagent", route="/api/alerts", status="200"}', values: 3x480}
      - {series: 'pulseagent_http_requests_total{job="pulseagent", route="/metrics", status="200"}', values: 0+3x480}
      - {series: 'pulseagent_http_requests_total{job="pulseagent", route="/readyz", status="503"}', values: 0+3x480}
      - {series: 'pulseagent_http_active_requests{job="pulseagent", kind="request"}', values: 1x480}
    promql_expr_test:
      - &never-even-pending {expr: "count_over_time(ALERTS[2h])", eval_time: 2h, exp_samples: []}

  - name: LowQPS fires when an hour of traffic stops, and ends once quiet is the new normal
    interval: 15s
    input_series:
      - {series: 'pulseagent_http_requests_total{job="pulseagent", route="/healthz"}', values: 0+15x520}
      - {series: 'pulseagent_http_requests_total{job="pulseagent", route="/api/alerts"}', values: 0+150x360 54000x160}
    alert_rule_test:
      - {eval_time: 90m, alertname: LowQPS}
      - eval_time: 101m
        alertname: LowQPS
        exp_alerts:
          - exp_labels: {job: pulseagent, severity: info}
            exp_annotations: {summary: "PulseAgent was busy for an hour, and its traffic has stopped"}
      - {eval_time: 120m, alertname: LowQPS}

  - name: LowQPS ignores pages that are closed after a long incident
    interval: 15s
    input_series:
      - {series: 'pulseagent_http_requests_total{job="pulseagent", route="/api/alerts"}', values: 3x520}
      - {series: 'pulseagent_http_requests_total{job="pulseagent", route="/ui/state"}', values: 0+150x360 54000x160}
      - {series: 'pulseagent_http_requests_total{job="pulseagent", route="/api/incidents"}', values: 0+150x360 54000x160}
    promql_expr_test: [*never-even-pending]

  - name: LowQPS ignores the end of a burst
    interval: 15s
    input_series:
      - series: 'pulseagent_http_requests_total{job="pulseagent", route="/api/alerts"}'
        values: 0x320 0+15000x40 600000x120
    promql_expr_test: [*never-even-pending]

  - name: LowQPS ignores a burst that is the first traffic there ever was
    interval: 15s
    input_series:
      - series: 'pulseagent_http_requests_total{job="pulseagent", route="/api/alerts"}'
        values: _x320 0+15000x40 600000x120
    promql_expr_test: [*never-even-pending]

  - name: HighP99 fires when 2% of requests are slow
    interval: 15s
    input_series:
      - {series: 'pulseagent_http_request_duration_ms_bucket{job="pulseagent", le="1000"}', values: 0+98x20}
      - {series: 'pulseagent_http_request_duration_ms_bucket{job="pulseagent", le="2500"}', values: 0+100x20}
      - {series: 'pulseagent_http_request_duration_ms_bucket{job="pulseagent", le="+Inf"}', values: 0+100x20}
      - {series: 'pulseagent_http_request_duration_ms_count{job="pulseagent"}', values: 0+100x20}
    alert_rule_test:
      - {eval_time: 1m, alertname: HighP99}
      - eval_time: 3m
        alertname: HighP99
        exp_alerts:
          - exp_labels: {job: pulseagent, severity: warning}
            exp_annotations: {summary: PulseAgent's p99 latency is 1750 ms}

  - name: streams trip neither HighP99 nor HighActive, however long and many
    interval: 15s
    input_series:
      - {series: 'pulseagent_http_request_duration_ms_bucket{job="pulseagent", le="1000"}', values: 0+100x20}
      - {series: 'pulseagent_http_request_duration_ms_bucket{job="pulseagent", le="2500"}', values: 0+100x20}
      - {series: 'pulseagent_http_request_duration_ms_bucket{job="pulseagent", le="+Inf"}', values: 0+100x20}
      - {series: 'pulseagent_http_request_duration_ms_count{job="pulseagent"}', values: 0+100x20}
      - {series: 'pulseagent_http_request_duration_ms_bucket{job="pulseagent", kind="stream", le="1000"}', values: 0x20}
      - {series: 'pulseagent_http_request_duration_ms_bucket{job="pulseagent", kind="stream", le="2500"}', values: 0x20}
      - series: 'pulseagent_http_request_duration_ms_bucket{job="pulseagent", kind="stream", le="+Inf"}'
        values: 0+100x20
      - {series: 'pulseagent_http_request_duration_ms_count{job="pulseagent", kind="stream"}', values: 0+100x20}
      - {series: 'pulseagent_http_active_requests{job="pulseagent", kind="stream"}', values: 200x20}
    promql_expr_test: [*never-even-pending]

  - name: HighP99 ignores a few slow requests to a quiet bot
    interval: 15s
    input_series:
      - {series: 'pulseagent_http_request_duration_ms_bucket{job="pulseagent", le="1000"}', values: 0x20}
      - {series: 'pulseagent_http_request_duration_ms_bucket{job="pulseagent", le="2500"}', values: 0+1x20}
      - {series: 'pulseagent_http_request_duration_ms_bucket{job="pulseagent", le="+Inf"}', values: 0+1x20}
      - {series: 'pulseagent_http_request_duration_ms_count{job="pulseagent"}', values: 0+1x20}
    promql_expr_test: [*never-even-pending]

  - name: HighErrorRate fires on our failures, and does not count the caller's
    interval: 15s
    input_series:
      - {series: 'pulseagent_http_requests_total{job="pulseagent", status="200"}', values: 0+6x20}
      - {series: 'pulseagent_http_requests_total{job="pulseagent", status="401"}', values: 0+3x20}
      - {series: 'pulseagent_http_requests_total{job="pulseagent", status="503"}', values: 0+1x20}
    alert_rule_test:
      - eval_time: 4m
        alertname: HighErrorRate
        exp_alerts:
          - exp_labels: {job: pulseagent, severity: critical}
            exp_annotations: {summary: 10% of PulseAgent's requests are failing}

  - name: HighErrorRate ignores one failure on a quiet bot
    interval: 15s
    input_series:
      - {series: 'pulseagent_http_requests_total{job="pulseagent", status="503"}', values: 0x10 1x30}
    promql_expr_test:
      - {expr: 'count_over_time(ALERTS{alertstate="firing"}[10m])', eval_time: 10m, exp_samples: []}

  - name: HighActive fires for the replica where requests pile up, and not for a spike
    interval: 15s
    input_series:
      - {series: 'pulseagent_http_active_requests{job="pulseagent", instance="a", route="/"}', values: 30x8}
      - {series: 'pulseagent_http_active_requests{job="pulseagent", instance="a", route="/api/alerts"}', values: 30x8}
      - {series: 'pulseagent_http_active_requests{job="pulseagent", instance="b", route="/"}', values: 0x6 90 90}
    alert_rule_test:
      - eval_time: 2m
        alertname: HighActive
        exp_alerts:
          - exp_labels: {job: pulseagent, instance: a, severity: warning}
            exp_annotations: {summary: PulseAgent has 60 requests in progress}

  - name: PulseAgentDown fires for a dead bot and for a dead store, and not for a restart
    interval: 15s
    input_series:
      - {series: 'up{job="pulseagent", instance="dead"}', values: 0x20}
      - {series: 'pulseagent_store_up{job="pulseagent", instance="no-store"}', values: 0x20}
      - {series: 'up{job="pulseagent", instance="restarting"}', values: 1x16 0x3}
    alert_rule_test:
      - eval_time: 5m
        alertname: PulseAgentDown
        exp_alerts:
          - exp_labels: {job: pulseagent, instance: dead, severity: critical}
            exp_annotations: &down {summary: "PulseAgent or its store does not answer, so alerts are not being triaged"}
          - exp_labels: {job: pulseagent, instance: no-store, severity: critical}
            exp_annotations: *down
