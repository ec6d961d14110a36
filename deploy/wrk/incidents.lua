-- Lists the incidents, which reads the store. TOKEN is PULSE_API_TOKEN.
wrk.path = "/api/incidents"
wrk.headers["Authorization"] = "Bearer " .. (os.getenv("TOKEN") or "")
