# Ordinary rules, with ranges and waits of seconds where a real site has minutes.
groups:
  - name: alerts
    rules:
      - alert: InstanceDown
        expr: >-
          up == 0
        for: 10s
        labels: {severity: critical}
        annotations: {summary: "{{ $labels.instance }} of job {{ $labels.job }} is down"}
      - alert: SiteDown
        expr: >-
          probe_success == 0
        for: 10s
        labels: {severity: critical}
        annotations: {summary: "The probe of {{ $labels.instance }} fails"}
      - alert: HighErrorRate
        expr: >-
          sum by (job) (rate(http_requests_total{status=~"5.."}[15s]))
          / sum by (job) (rate(http_requests_total[15s])) > 0.05
        for: 10s
        labels: {severity: critical}
        annotations: {summary: "{{ $labels.job }} fails {{ $value | humanizePercentage }} of its requests"}
      - alert: HighLatency
        expr: >-
          histogram_quantile(0.95, sum by (job, le) (rate(http_request_duration_seconds_bucket{job="shop"}[15s]))) > 0.5
        for: 10s
        labels: {severity: warning}
        annotations: {summary: "p95 of {{ $labels.job }} is {{ $value | humanizeDuration }}"}
      - alert: HighTraffic
        expr: >-
          sum by (job) (rate(nginx_http_requests_total[15s])) > 19
        for: 10s
        labels: {severity: warning}
        annotations: {summary: "nginx takes {{ $value | humanize }} requests a second"}
      - alert: NginxDown
        expr: >-
          nginx_up == 0
        for: 10s
        labels: {severity: critical}
        annotations: {summary: "nginx is down ({{ $labels.instance }})"}
      - alert: RedisDown
        expr: >-
          redis_up == 0
        for: 10s
        labels: {severity: critical}
        annotations: {summary: "Redis is down ({{ $labels.instance }})"}
      - alert: RedisMemoryHigh
        expr: >-
          redis_memory_used_bytes / redis_memory_max_bytes > 0.9
        for: 10s
        labels: {severity: warning}
        annotations: {summary: "Redis is near its memory limit ({{ $labels.instance }})"}
      - alert: PostgresqlDown
        expr: >-
          pg_up == 0
        for: 10s
        labels: {severity: critical}
        annotations: {summary: "PostgreSQL is down ({{ $labels.instance }})"}
      - alert: PostgresqlTooManyConnections
        expr: >-
          sum by (job, instance) (pg_stat_activity_count)
          > min by (job, instance) (pg_settings_max_connections) * 0.8
        for: 10s
        labels: {severity: warning}
        annotations: {summary: "PostgreSQL has {{ $value }} connections"}
      - alert: HostOutOfDiskSpace
        expr: >-
          node_filesystem_avail_bytes{mountpoint!="/"} / node_filesystem_size_bytes * 100 < 10
        for: 10s
        labels: {severity: warning}
        annotations: {summary: "Less than 10% of a disk is free ({{ $labels.instance }})"}
      - alert: HostOutOfInodes
        expr: >-
          node_filesystem_files_free{mountpoint!="/"} / node_filesystem_files * 100 < 10
        for: 10s
        labels: {severity: warning}
        annotations: {summary: "Less than 10% of a disk's inodes are free ({{ $labels.instance }})"}
