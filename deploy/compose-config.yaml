# The bot's config file under compose.yaml. Add your own sources, routes and actions.
sources:
  stack-metrics: {type: prometheus, url: "http://prometheus:9090", link_url: "${STACK_PROMETHEUS_LINK}"}
  stack-alerts: {type: alertmanager, url: "http://alertmanager:9093"}
