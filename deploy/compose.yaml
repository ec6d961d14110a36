# From the root of the checkout: docker compose --env-file .env -f deploy/compose.yaml up -d --build
name: pulseagent

services:
  pulseagent:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    image: pulseagent
    restart: unless-stopped
    stop_grace_period: 30s
    env_file: ../.env
    environment:
      PULSE_API_TOKEN: ${PULSE_API_TOKEN:?put a long random value in .env}
      PULSE_WEBHOOK_TOKEN: ${PULSE_WEBHOOK_TOKEN:?put a long random value in .env}
      PULSE_PUBLIC_URL: ${PULSE_PUBLIC_URL:-http://127.0.0.1:${PULSE_PORT:-8080}}
      STACK_PROMETHEUS_LINK: http://127.0.0.1:${PROMETHEUS_PORT:-9090}
      # In .env these would speak of the host.
      PULSE_HOST: 0.0.0.0
      PULSE_PORT: 8080
      PULSE_DATA_DIR: /data
      PULSE_CONFIG: /etc/pulseagent/pulseagent.yaml
    ports: ["127.0.0.1:${PULSE_PORT:-8080}:8080"]
    volumes:
      - data:/data
      - ./compose-config.yaml:/etc/pulseagent/pulseagent.yaml:ro
    read_only: true
    tmpfs: [/tmp]
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]

  prometheus:
    image: prom/prometheus:v3.5.0
    restart: unless-stopped
    command:
      - --config.file=/etc/prometheus/prometheus.yml
      - --storage.tsdb.path=/prometheus
      - --web.external-url=http://127.0.0.1:${PROMETHEUS_PORT:-9090}
    ports: ["127.0.0.1:${PROMETHEUS_PORT:-9090}:9090"]
    volumes:
      - prometheus:/prometheus
      - ./prometheus:/etc/prometheus:ro

  alertmanager:
    image: prom/alertmanager:v0.28.1
    restart: unless-stopped
    command:
      - --config.file=/etc/alertmanager/alertmanager.yml
      - --storage.path=/alertmanager
      - --cluster.listen-address=
      - --web.external-url=http://127.0.0.1:${ALERTMANAGER_PORT:-9093}
    ports: ["127.0.0.1:${ALERTMANAGER_PORT:-9093}:9093"]
    secrets: [webhook_token]
    volumes:
      - alertmanager:/alertmanager
      - ./alertmanager:/etc/alertmanager:ro

  grafana:
    image: grafana/grafana:12.0.2
    restart: unless-stopped
    environment:
      PULSEAGENT_PROMETHEUS: http://prometheus:9090
      PULSEAGENT_DASHBOARDS: /etc/grafana/dashboards
      GF_DASHBOARDS_DEFAULT_HOME_DASHBOARD_PATH: /etc/grafana/dashboards/pulseagent.json
      GF_AUTH_ANONYMOUS_ENABLED: "true"
      GF_ANALYTICS_REPORTING_ENABLED: "false"
    ports: ["127.0.0.1:${GRAFANA_PORT:-3000}:3000"]
    volumes:
      - grafana:/var/lib/grafana
      - ./grafana/provisioning:/etc/grafana/provisioning:ro
      - ./grafana/dashboards:/etc/grafana/dashboards:ro

secrets:
  webhook_token: {environment: PULSE_WEBHOOK_TOKEN}

volumes:
  data:
  prometheus:
  alertmanager:
  grafana:
