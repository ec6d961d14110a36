# Ordinary rules, with ranges and waits of seconds where a real site has minutes.
groups:
  - name: velo
    rules:
      - alert: PrometheusTargetMissing
        expr: up == 0
        for: 10s
        labels: {severity: page}
        annotations: {summary: "{{ $labels.job }} cannot be scraped"}
      - alert: BlackboxProbeFailed
        expr: probe_success == 0
        for: 10s
        labels: {severity: page}
        annotations: {summary: "{{ $labels.instance }} does not answer"}
      - alert: RentalsHttp5xx
        expr: >-
          sum by (app, instance) (rate(http_requests_total{code=~"5.."}[15s]))
          / sum by (app, instance) (rate(http_requests_total[15s])) > 0.05
        for: 10s
        labels: {severity: page}
        annotations: {summary: "{{ $value | humanizePercentage }} of riders' requests fail"}
      - alert: RentalsHttp4xx
        expr: >-
          sum by (app, instance) (rate(http_requests_total{code=~"4.."}[15s]))
          / sum by (app, instance) (rate(http_requests_total[15s])) > 0.1
        for: 10s
        labels: {severity: ticket}
        annotations: {summary: "{{ $value | humanizePercentage }} of riders' requests get a 4xx"}
      - alert: RentalsLatencyP95
        expr: >-
          histogram_quantile(0.95, sum by (app, instance, le) (rate(http_req_duration_seconds_bucket[15s]))) > 1
        for: 10s
        labels: {severity: page}
        annotations: {summary: "Riders wait {{ $value | humanizeDuration }} at p95"}
      - alert: WalletApi5xx
        expr: >-
          sum by (app, instance) (rate(wallet_api_requests_total{code=~"5.."}[15s]))
          / sum by (app, instance) (rate(wallet_api_requests_total[15s])) > 0.05
        for: 10s
        labels: {severity: page}
        annotations: {summary: "{{ $value | humanizePercentage }} of wallet calls fail"}
      - alert: ProcessRestartingOften
        expr: changes(process_start_time_seconds[30s]) > 2
        for: 10s
        labels: {severity: page}
        annotations: {summary: "{{ $labels.job }} keeps restarting"}
      - alert: AppMemoryOverBudget
        expr: process_resident_memory_bytes{app!=""} > 100 * 1024 * 1024
        for: 10s
        labels: {severity: ticket}
        annotations: {summary: "{{ $labels.app }} holds {{ $value | humanize1024 }}B"}
      - alert: ReceiptsQueueLong
        expr: redis_key_size{key="queue:receipts"} > 50
        for: 10s
        labels: {severity: ticket}
        annotations: {summary: "{{ $value }} jobs wait in {{ $labels.key }}"}
      - alert: DataDiskAlmostFull
        expr: node_filesystem_avail_bytes{mountpoint=~"/srv/.+"} / node_filesystem_size_bytes < 0.15
        for: 10s
        labels: {severity: page}
        annotations: {summary: "{{ $labels.mountpoint }} has {{ $value | humanizePercentage }} left"}
      - alert: RedisDown
        expr: redis_up == 0
        for: 10s
        labels: {severity: page}
        annotations: {summary: "The exporter cannot reach Redis"}
      - alert: PostgresqlDown
        expr: pg_up == 0
        for: 10s
        labels: {severity: page}
        annotations: {summary: "The exporter cannot reach PostgreSQL"}
      - alert: MysqlDown
        expr: mysql_up == 0
        for: 10s
        labels: {severity: page}
        annotations: {summary: "The exporter cannot reach MySQL"}
      - alert: MysqlSlowQueries
        expr: increase(mysql_global_status_slow_queries[15s]) > 5
        for: 10s
        labels: {severity: ticket}
        annotations: {summary: "MySQL logs slow queries"}
