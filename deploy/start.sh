#!/usr/bin/env bash
# Runs the bot with a Prometheus, an Alertmanager and, if it is installed, a Grafana that watch it.
# Written for bash 3, which is what macOS has.
set -euo pipefail

cd "$(dirname "$0")/.."
RUN="$PWD/.run"
PARTS="pulseagent alertmanager prometheus grafana"
START_SECONDS=60
STOP_SECONDS=40 # the bot takes up to 20 to finish its jobs

export PROMETHEUS_PORT="${PROMETHEUS_PORT:-9090}" ALERTMANAGER_PORT="${ALERTMANAGER_PORT:-9093}"
GRAFANA_PORT="${GRAFANA_PORT:-3000}"

# shellcheck source=deploy/common.sh
. deploy/common.sh

say() { printf '%-13s %s\n' "$1" "$2"; }

# When a process was born, or nothing if it is not running. An id is reused; an id with this is not.
birth_of() {
  case "$(ps -o stat= -p "$1" 2>/dev/null)" in "" | Z*) return ;; esac
  if [ -d /proc/self ]; then # on Linux, the time that ps shows moves when the clock is set
    echo "$(cat /proc/sys/kernel/random/boot_id)/$(sed 's/.*) //' "/proc/$1/stat" 2>/dev/null | cut -d' ' -f20)"
  else
    LC_ALL=C TZ=UTC ps -o lstart= -p "$1" | tr -s ' ' -
  fi
}

is_alive() { [ -n "$2" ] && [ "$(birth_of "$1")" = "$2" ]; }

# Sets pid, birth, address and probe from the part's record.
is_running() { [ -f "$RUN/$1.pid" ] && read -r pid birth address probe <"$RUN/$1.pid" && is_alive "$pid" "$birth"; }

answers() { curl --silent --fail --globoff --noproxy '*' --max-time 3 --output /dev/null "http://$address$probe"; }

# need_port PART ADDRESS VARIABLE
need_port() {
  local host="${2%:*}"
  if ! is_running "$1" && (: <>"/dev/tcp/${host//[][]/}/${2##*:}") 2>/dev/null; then
    fail "$1: something else listens on $2. Set $3 to a free port."
  fi
}

take_turn() {
  local holder
  mkdir -p "$RUN"
  chmod 700 "$RUN" # it holds the tokens
  until ln -s "$$ $(birth_of $$)" "$RUN/lock" 2>/dev/null; do
    [ -w "$RUN" ] || fail "$RUN cannot be written."
    holder="$(readlink "$RUN/lock")" || continue
    if is_alive "${holder%% *}" "${holder#* }"; then
      sleep 0.2
    elif [ "$(readlink "$RUN/lock")" = "$holder" ]; then
      rm -f "$RUN/lock"
    fi
  done
  trap 'rm -f "$RUN/lock"' EXIT
}

# start PART ADDRESS PROBE COMMAND...
start() {
  local part="$1" wanted="$2" path="$3" log="$RUN/$1.log" deadline=$((SECONDS + START_SECONDS))
  shift 3
  if is_running "$part"; then
    say "$part" "http://$address (already running)"
    return
  fi
  [ ! -f "$log" ] || mv "$log" "$log.1"
  set -m # a process group of its own, out of reach of this terminal's Ctrl-C
  nohup "$@" </dev/null >"$log" 2>&1 &
  set +m
  disown $!
  echo "$! $(birth_of $!) $wanted $path" >"$RUN/$part.pid"
  until is_running "$part" && answers; do
    if ! is_running "$part" || [ $SECONDS -ge $deadline ]; then
      tail -n 10 "$log" >&2
      fail "$part did not start. Its log is $log."
    fi
    sleep 0.2
  done
  say "$part" "http://$address"
}

# The parts know each other's addresses and tokens, so those cannot change under any that is running.
configure() {
  local part
  rm -rf "$RUN/next"
  "$PYTHON" deploy/localize.py "$RUN/next"
  for part in $PARTS; do
    if is_running "$part" && ! diff -r "$RUN/next" "$RUN/config" >/dev/null; then
      fail "$part is running with other ports, tokens or rules. Give the same as before, or first: $0 stop"
    fi
  done
  rm -rf "$RUN/config"
  mv "$RUN/next" "$RUN/config"
}

start_grafana() {
  local home
  for home in "$(dirname "$1")/../share/grafana" "$(dirname "$1")/.."; do # from a package, or from an archive
    [ ! -f "$home/conf/defaults.ini" ] || break
  done
  start grafana "127.0.0.1:$GRAFANA_PORT" /api/health env \
    GF_SERVER_HTTP_ADDR=127.0.0.1 GF_SERVER_HTTP_PORT="$GRAFANA_PORT" GF_AUTH_ANONYMOUS_ENABLED=true \
    GF_PATHS_DATA="$RUN/grafana" GF_PATHS_PLUGINS="$RUN/grafana/plugins" GF_LOG_MODE=console \
    GF_PATHS_PROVISIONING="$PWD/deploy/grafana/provisioning" GF_ANALYTICS_REPORTING_ENABLED=false \
    GF_DASHBOARDS_DEFAULT_HOME_DASHBOARD_PATH="$PWD/deploy/grafana/dashboards/pulseagent.json" \
    PULSEAGENT_PROMETHEUS="http://127.0.0.1:$PROMETHEUS_PORT" PULSEAGENT_DASHBOARDS="$PWD/deploy/grafana/dashboards" \
    "$1" server --homepath "$home"
}

all() {
  local prometheus alertmanager grafana bot variable missing=""
  for variable in PROMETHEUS_PORT ALERTMANAGER_PORT GRAFANA_PORT; do
    [[ ${!variable} =~ ^[1-9][0-9]{0,4}$ ]] || fail "$variable must be a port number, not ${!variable}." 2
  done
  command -v curl >/dev/null || missing="$missing curl"
  prometheus="$(command -v prometheus)" || missing="$missing prometheus"
  alertmanager="$(command -v alertmanager || command -v prometheus-alertmanager)" ||
    missing="$missing prometheus-alertmanager"
  [ -z "$missing" ] || fail "Not on the PATH:$missing. On Debian or Ubuntu: apt-get install$missing"
  find_python bot.settings
  take_turn
  configure

  bot="$(cat "$RUN/config/address")"
  need_port pulseagent "$bot" PULSE_PORT
  need_port alertmanager "127.0.0.1:$ALERTMANAGER_PORT" ALERTMANAGER_PORT
  need_port prometheus "127.0.0.1:$PROMETHEUS_PORT" PROMETHEUS_PORT
  grafana="$(command -v grafana || true)"
  [ -z "$grafana" ] || need_port grafana "127.0.0.1:$GRAFANA_PORT" GRAFANA_PORT

  # shellcheck source=/dev/null
  . "$RUN/config/sources.sh"
  start pulseagent "$bot" /healthz "$PYTHON" -m bot run
  start alertmanager "127.0.0.1:$ALERTMANAGER_PORT" /-/ready "$alertmanager" \
    --config.file="$RUN/config/alertmanager.yml" --storage.path="$RUN/alertmanager" --cluster.listen-address= \
    --web.listen-address="127.0.0.1:$ALERTMANAGER_PORT" --web.external-url="http://127.0.0.1:$ALERTMANAGER_PORT"
  start prometheus "127.0.0.1:$PROMETHEUS_PORT" /-/ready "$prometheus" \
    --config.file="$RUN/config/prometheus.yml" --storage.tsdb.path="$RUN/prometheus" \
    --web.listen-address="127.0.0.1:$PROMETHEUS_PORT" --web.external-url="http://127.0.0.1:$PROMETHEUS_PORT"
  if [ -n "$grafana" ]; then
    start_grafana "$grafana"
  else
    say grafana "not installed, so there is no dashboard"
  fi
}

status() {
  local part result=0
  for part in $PARTS; do
    if ! is_running "$part"; then
      say "$part" "not running"
      [ "$part" = grafana ] || result=1
    elif answers; then
      say "$part" "http://$address (process $pid)"
    else
      say "$part" "process $pid does not answer on $address; see $RUN/$part.log"
      result=1
    fi
  done
  return $result
}

stop() {
  local part deadline
  take_turn
  for part in grafana prometheus alertmanager pulseagent; do # the watchers first, so that they raise no alarm
    if is_running "$part"; then
      kill "$pid" || true
      deadline=$((SECONDS + STOP_SECONDS))
      while is_running "$part"; do
        [ $SECONDS -lt $deadline ] || kill -KILL "$pid" || fail "$part, process $pid, cannot be stopped."
        sleep 0.1
      done
      say "$part" stopped
    else
      say "$part" "not running"
    fi
    rm -f "$RUN/$part.pid"
  done
}

command -v ps >/dev/null || fail "Not on the PATH: ps. On Debian or Ubuntu: apt-get install procps"
case "$#:${1:-}" in
1:all | 1:status | 1:stop) "$1" ;;
*) fail "Usage: $0 all | status | stop" 2 ;;
esac
