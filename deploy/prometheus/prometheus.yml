# The addresses are those of compose.yaml. start.sh runs a copy with local ones.
global:
  scrape_interval: 5s
  evaluation_interval: 5s

rule_files: [rules.yml]

alerting:
  alertmanagers:
    - static_configs:
        - targets: ["alertmanager:9093"]

scrape_configs:
  - job_name: pulseagent
    static_configs:
      - targets: ["pulseagent:8080"]
