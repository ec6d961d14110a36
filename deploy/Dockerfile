# From the root of the checkout: docker build -f deploy/Dockerfile -t pulseagent .

# The full image has a compiler, for any library without a wheel on this processor.
FROM python:3.11-bookworm AS build
WORKDIR /source
COPY constraints.txt pyproject.toml README.md LICENSE* ./
COPY bot bot
COPY engine engine
COPY tools tools
COPY memories memories
COPY deploy/slack-manifest.yaml deploy/
RUN python -m venv /opt/pulseagent \
    && /opt/pulseagent/bin/pip install --no-cache-dir --constraint constraints.txt .

FROM python:3.11-slim-bookworm
RUN apt-get update \
    && apt-get install -y --no-install-recommends \
        fonts-wqy-zenhei git poppler-data poppler-utils tesseract-ocr tesseract-ocr-chi-sim tini \
    && rm -rf /var/lib/apt/lists/*
RUN useradd --uid 10001 --user-group --home-dir /data --shell /usr/sbin/nologin pulseagent \
    && install -d -o pulseagent -g pulseagent -m 700 /data \
    && install -d /etc/pulseagent
COPY --from=build /opt/pulseagent /opt/pulseagent

ENV PATH=/opt/pulseagent/bin:$PATH PULSE_HOST=0.0.0.0 PULSE_PORT=8080 PULSE_DATA_DIR=/data
# A number, so that Kubernetes can tell that it is not root.
USER 10001:10001
# A pulseagent.yaml mounted here is found without PULSE_CONFIG.
WORKDIR /etc/pulseagent
VOLUME /data
EXPOSE 8080

HEALTHCHECK --interval=15s --timeout=10s --start-period=30s \
    CMD ["python", "-c", "import http.client, os; bot = http.client.HTTPConnection('127.0.0.1', int(os.environ['PULSE_PORT']), timeout=5); bot.request('GET', '/healthz'); raise SystemExit(bot.getresponse().status != 200)"]
# tini reaps whatever actions and MCP servers leave behind.
ENTRYPOINT ["tini", "--", "pulseagent"]
CMD ["run"]
