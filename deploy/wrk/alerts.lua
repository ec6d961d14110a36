-- Posts webhooks. The alert is Watchdog, which opens no thread and costs no tokens. TOKEN is PULSE_WEBHOOK_TOKEN.
wrk.method = "POST"
wrk.path = "/api/alerts"
wrk.headers["Authorization"] = "Bearer " .. (os.getenv("TOKEN") or "")
wrk.headers["Content-Type"] = "application/json"
wrk.body = string.format(
  '{"alerts": [{"labels": {"alertname": "Watchdog"}, "startsAt": "%s"}]}', os.date("!%Y-%m-%dT%H:%M:%SZ")
)
