#!/usr/bin/env bash
# Runs the bot in this terminal, and restarts it whenever its code, prompts, page or settings change.
set -euo pipefail

cd "$(dirname "$0")/.."
# shellcheck source=deploy/common.sh
. deploy/common.sh
find_python watchfiles

watched=(bot engine tools)
for file in .env "${PULSE_CONFIG:-pulseagent.yaml}"; do
  [ ! -f "$file" ] || watched+=("$file")
done

# Editors save by replacing a file, after which only polling still sees that file.
export WATCHFILES_FORCE_POLLING=true
exec "$PYTHON" -m watchfiles --target-type command "$(printf %q "$PYTHON") -m bot run" "${watched[@]}"
