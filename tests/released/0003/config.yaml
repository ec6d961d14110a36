x-on-call: &on-call [UALICE, web, terminal]

sources:
  prod-metrics:
    type: prometheus
    url: https://mimir.example.com/prometheus
    headers: {X-Scope-OrgID: prod, Authorization: "Bearer ${MIMIR_TOKEN}"}
    match: {cluster: prod}
    link_url: https://metrics.example.com
    grafana_uid: mimir
    timeout: 10
  alerts: {type: alertmanager, url: "http://alertmanager.example.com:9093"}
  app-logs:
    type: files
    paths: ["/var/log/app/*.log"]
    timezone: Asia/Shanghai
    service: app
    encoding: gbk
    formats:
      - pattern: '(?P<time>\S+ \S+) \| (?P<level>\w+) \| '
        time_format: "%d/%m/%Y %H:%M:%S"
        levels: {OOPS: error}
  loki:
    type: loki
    url: http://loki.example.com:3100
    tenant: shop
    service_label: app
    labels: {namespace: shop}
    page_size: 1000
    max_lines: 20000
  journal: {type: journald, units: ["shop-*"]}
  tencent:
    type: cls
    server: cls
    region: ap-guangzhou
    topics: [shop]
    query: "env:prod"
    service_field: __TAG__.container_name
    max_records: 5000
  orders: {type: mysql, url: "mysql://reader@orders.example.com/orders", channels: ["#db-oncall"], max_rows: 200}
  ledger: {type: postgres, url: "postgresql://reader@ledger.example.com/ledger", timeout: 5}
  cluster:
    type: kubernetes
    context: prod
    namespaces: [shop]
    max_log_pods: 10
    config_maps: false
    actions:
      restart: {approvers: *on-call, namespaces: [shop]}
      scale: {approvers: *on-call, min_replicas: 2, max_replicas: 8}
      rollback: {approvers: *on-call}
  monorepo:
    type: git
    repository: /srv/git/shop
    link_url: https://git.example.com/acme/shop
    folders: ["services/{service}", libs]
    tag: "deploy/{service}/{version}"
    version_pattern: 'build-\d+-(\w+)'
    wait: 2
    services:
      search: {repository: /srv/git/search, folders: [], tag: "r{version}"}
  github: {type: github, url: "https://github.example.com", repository: "acme/{service}", token: not-a-real-one}
  gitlab: {type: gitlab, url: "https://gitlab.example.com", repository: acme/shop/ledger, services: [ledger]}

mcpServers:
  cls: {url: "http://cls.example.com:3000/sse", allow: [SearchLog], headers: {X-Team: shop}, timeout: 30}
  flags: {command: flag-server, args: [--stdio], env: {REGION: eu}, exclude: [delete_flag], approvers: *on-call}

routes:
  - {match: {team: payments}, channel: "#payments-oncall", notify: [S012ABCDEF], remind_after: 10m}
  - {match: {team: search}, notify: U012ABCDEF}

actions:
  restart:
    description: Restart one service
    command: [systemctl, restart, "{service}"]
    env: {SYSTEMD_PAGER: cat}
    parameters: {service: {choices: [payments, cart], description: Which one}}
    approvers: *on-call
    risk: Requests in flight fail.
    undo: None needed.
    timeout: 30
    when: {alert: [HighErrorRate], suspect: [payments], labels: {cluster: prod}, arguments: {service: "{suspect}"}}
    auto_approve: [{alert: HighErrorRate, at_most: 2, per: 1d}]
  drain:
    description: Take a host out of the pool
    http: {method: PUT, url: "https://lb.example.com/hosts/{host}", headers: {X-Team: shop}, body: {weight: "{weight}"}}
    parameters: {host: {pattern: "web-[0-9]+", max_length: 20}, weight: {minimum: 0, maximum: 10, default: 0}}
    approvers: *on-call
    channels: [web]
    when: {fault: [process.*], deploy: false, arguments: {host: "{suspect}"}}
  flag_on:
    description: Turn a flag on
    mcp: {server: flags, tool: set_flag, arguments: {name: "{flag}", enabled: true}}
    parameters: {flag: {max_length: 40}}
    approvers: *on-call
  flag_off:
    description: Turn a flag off
    mcp: {server: flags, tool: set_flag, arguments: {name: "{flag}", enabled: false}}
    parameters: {flag: {max_length: 40}}
    approvers: *on-call
    undo_action: flag_on
  silence:
    description: Silence an alert
    silence: {max_duration: 2h, source: alerts}
    approvers: *on-call

schedules:
  morning: {cron: "0 9 * * MON-FRI", timezone: Europe/Berlin, run: checkup, channel: "#ops"}
  weekly: {cron: "0 9 * * MON", run: digest}
  queries: {cron: "0 */4 * * *", ask: "Are there new slow queries?"}

personas:
  terse: Answer in one line.
plugins: [our_tools.py]

triage:
  ignore: [Heartbeat, {severity: none}]
  join_within: 5m
  flap_within: 20m
  threads_per_minute: 5
  investigations: 2
  tokens_per_incident: 100000
  tokens_per_day: 1000000
  proposals_expire_after: 30m
  fix_works_within: 15m
  fix_holds_for: 3m
  silence_for: 2h
  silencers: *on-call
  listen:
    - {channel: "#pages", bots: [PagerDuty], per_hour: 10}

diagnosis:
  service_labels: [component]
  names: {pay-v2: payments}
  dependencies: {checkout: [payments, orders-db]}

network:
  deny: [10.9.0.0/16]
  allow: [10.9.1.0/24]
  internal: [example.com]
  resolvers: ["10.0.0.2:5353"]
  public_address_url: null

limits: {steps: 12, time: 2m, tokens: 200000, repeats: 4}
