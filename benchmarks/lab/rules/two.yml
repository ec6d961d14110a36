# Ordinary rules, with ranges and waits of seconds where a real site has minutes.
groups:
  - name: alerts
    rules:
      - alert: TargetMissing
        expr: >-
          up == 0
        for: 10s
        labels: {severity: page}
        annotations: {summary: "Cannot scrape {{ $labels.instance }}"}
      - alert: ProbeFailed
        expr: >-
          probe_success == 0
        for: 10s
        labels: {severity: page}
        annotations: {summary: "{{ $labels.instance }} does not answer"}
      - alert: CertificateExpiresSoon
        expr: >-
          (probe_ssl_earliest_cert_expiry - time()) / 86400 < 14
        for: 10s
        labels: {severity: ticket}
        annotations: {summary: "The certificate of {{ $labels.instance }} expires soon"}
      - alert: HAProxyBackend5xx
        expr: >-
          sum by (service, proxy) (rate(haproxy_backend_http_responses_total{code="5xx"}[15s]))
          / sum by (service, proxy) (rate(haproxy_backend_http_responses_total[15s])) > 0.05
        for: 10s
        labels: {severity: page}
        annotations: {summary: "Backend {{ $labels.proxy }} answers {{ $value | humanizePercentage }} with 5xx"}
      - alert: HAProxyServerDown
        expr: >-
          haproxy_server_status{state="DOWN"} == 1
        for: 10s
        labels: {severity: ticket}
        annotations: {summary: "HAProxy has taken {{ $labels.server }} out of {{ $labels.proxy }}"}
      - alert: RequestRateUnusual
        expr: >-
          sum by (service, proxy) (rate(haproxy_frontend_http_requests_total{proxy="www"}[15s])) > 19
        for: 10s
        labels: {severity: ticket}
        annotations: {summary: "{{ $value | humanize }} requests a second at {{ $labels.proxy }}"}
      - alert: ApiLatencyP99
        expr: >-
          histogram_quantile(0.99,
          sum by (service, le) (rate(http_server_request_duration_seconds_bucket{service="api"}[15s]))) > 0.75
        for: 10s
        labels: {severity: page}
        annotations: {summary: "p99 of {{ $labels.service }} is {{ $value | humanizeDuration }}"}
      - alert: ServiceRestarting
        expr: >-
          changes(process_start_time_seconds{job="apps"}[30s]) > 1
        for: 10s
        labels: {severity: page}
        annotations: {summary: "{{ $labels.instance }} keeps restarting"}
      - alert: ProcessCpuHigh
        expr: >-
          rate(process_cpu_seconds_total{job="apps"}[15s]) > 0.5
        for: 10s
        labels: {severity: ticket}
        annotations: {summary: "{{ $labels.instance }} uses {{ $value | humanizePercentage }} of a core"}
      - alert: ProcessMemoryHigh
        expr: >-
          process_resident_memory_bytes{job="apps"} > 250e6
        for: 10s
        labels: {severity: ticket}
        annotations: {summary: "{{ $labels.instance }} holds {{ $value | humanize1024 }}B"}
      - alert: MysqlDown
        expr: >-
          mysql_up == 0
        for: 10s
        labels: {severity: page}
        annotations: {summary: "MySQL is down ({{ $labels.instance }})"}
      - alert: RabbitmqQueueBacklog
        expr: >-
          rabbitmq_queue_messages_ready > 25
        for: 10s
        labels: {severity: ticket}
        annotations: {summary: "{{ $value }} messages wait in {{ $labels.queue }}"}
      - alert: RabbitmqMemoryHigh
        expr: >-
          rabbitmq_process_resident_memory_bytes / rabbitmq_resident_memory_limit_bytes > 0.9
        for: 10s
        labels: {severity: page}
        annotations: {summary: "RabbitMQ holds {{ $value | humanizePercentage }} of its memory limit"}
      - alert: HAProxyBackend4xx
        expr: >-
          sum by (service, proxy) (rate(haproxy_backend_http_responses_total{code="4xx"}[15s]))
          / sum by (service, proxy) (rate(haproxy_backend_http_responses_total[15s])) > 0.05
        for: 10s
        labels: {severity: ticket}
        annotations: {summary: "Backend {{ $labels.proxy }} answers {{ $value | humanizePercentage }} with 4xx"}
