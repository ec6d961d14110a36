# Copy the blocks that you need into pulseagent.yaml, and run `pulseagent doctor`.
# docs/reference/settings.md lists every key. ${NAME} comes from the environment or .env.

sources:
  prod-metrics:
    type: prometheus
    url: https://mimir.example.com/prometheus
    headers: {X-Scope-OrgID: prod, Authorization: "Bearer ${MIMIR_TOKEN}"}
    match: {cluster: prod} # the alerts that it serves
  prod-alerts:
    type: alertmanager
    url: https://alertmanager.example.com
  prod-logs:
    type: loki
    url: https://loki.example.com
    service_label: app
  app-logs:
    type: files
    paths: ["/var/log/app/*.log"]
    timezone: Asia/Shanghai # of times that name none
  orders:
    type: mysql
    url: "${ORDERS_URL}"
    channels: ["#db-oncall", terminal] # a # needs its quotes
  cluster:
    type: kubernetes
    namespaces: [shop]
    actions:
      restart: {approvers: [U012ABCDEF]}

mcpServers:
  tickets:
    url: https://tickets.example.com/mcp
    headers: {Authorization: "Bearer ${TICKETS_TOKEN}"}
    allow: [search_tickets] # only reads, so it needs no approval

routes:
  - {match: {team: payments}, channel: "#payments-oncall"}

actions:
  restart_service:
    description: Restart one service
    command: [systemctl, restart, "{service}"]
    parameters:
      service: {choices: [payments, cart]}
    approvers: [U012ABCDEF, terminal] # Slack users or groups; web and terminal only where listed
    risk: Requests under way will fail.
    when: # so that triage can propose it with no model
      fault: [process.*, resource.memory, resource.pool] # only what a restart can mend
      deploy: false # it would bring a bad release back up
      arguments: {service: "{suspect}"}
  silence_alert:
    description: Silence an alert for a while
    silence: {max_duration: 2h}
    approvers: [U012ABCDEF]

schedules:
  morning: {cron: "0 9 * * MON-FRI", timezone: Europe/Berlin, run: checkup}
  weekly: {cron: "0 9 * * MON", run: digest}

personas:
  dba: You are a database administrator. Look at locks, slow queries and replication first.

plugins: [] # Python files with your own tools, such as [my_tools.py]

triage:
  ignore: [DeadMansSwitch]
  tokens_per_day: 2000000

diagnosis:
  dependencies:
    checkout: [payments, cart]

network:
  internal: [corp.example.com]

limits:
  time: 5m
