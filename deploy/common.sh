# shellcheck shell=bash
# For the scripts in this folder, which source it from the root of the checkout.

# fail MESSAGE [STATUS]
fail() {
  echo "$1" >&2
  exit "${2:-1}"
}

# Sets PYTHON to one that can import this module: the checkout's own, or else the one on the PATH.
find_python() {
  PYTHON="$PWD/.venv/bin/python"
  [ -x "$PYTHON" ] || PYTHON=python3
  "$PYTHON" -c "import $1" 2>/dev/null || fail "$PYTHON cannot import $1. In $PWD, run: uv sync"
}
