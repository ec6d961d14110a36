#!/usr/bin/env bash
# Loads the bot that start.sh runs: by default with 100 connections for two minutes, which trips HighActive.
set -euo pipefail

cd "$(dirname "$0")/../.."
# shellcheck source=deploy/common.sh
. deploy/common.sh

case "${1:-}" in
incidents) token=api_token ;;
alerts) token=webhook_token ;;
*) fail "Usage: $0 incidents | alerts [wrk's options, such as -c 10 -d 30s]" 2 ;;
esac
command -v wrk >/dev/null || fail "Not on the PATH: wrk. On Debian or Ubuntu: apt-get install wrk"
[ -f .run/pulseagent.pid ] || fail "The bot is not running. First: deploy/start.sh all"

TOKEN="$(cat ".run/config/$token")" # not an argument, which ps would show
export TOKEN
exec wrk -t 1 -c 100 -d 2m --timeout 30s --latency -s "deploy/wrk/$1.lua" ${2+"${@:2}"} \
  "http://$(cat .run/config/address)"
