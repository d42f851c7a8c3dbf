#!/usr/bin/env bash
# Sets up .venv if need be, then runs lawlogic.
#   ./run_local.sh                          parse the example laws into ./output
#   ./run_local.sh INPUT... --output DIR    parse your own statutes
#   ./run_local.sh --test [PYTEST ARGS]     run the tests
set -euo pipefail
here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
venv=$here/.venv

find_python() {
  for python in ${PYTHON:-python3 python3.13 python3.12 python3.11 python}; do
    if "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
      echo "$python"
      return
    fi
  done
  echo "lawlogic needs Python 3.11 or later. Install it, or name it in PYTHON." >&2
  return 1
}

# install NAME PIP_ARGUMENTS...: does nothing while the last such install is up to date.
install() {
  local mark=$venv/installed-$1 wanted
  shift
  wanted="$here $(cat "$here/setup.py" "$here/requirements.lock" | cksum)"
  [ "$(cat "$mark" 2>/dev/null)" = "$wanted" ] && return
  echo "Installing into $venv; this takes a few minutes the first time." >&2
  if [ ! -x "$venv/bin/pip" ]; then
    python=$(find_python)
    "$python" -m venv "$venv"
  fi
  "$venv/bin/python" -m pip install --quiet --disable-pip-version-check "$@" >&2
  echo "$wanted" >"$mark"
}

if [ "${1:-}" = --test ]; then
  shift
  install tests --constraint "$here/requirements.lock" --editable "$here[dev]"
  cd "$here"
  exec "$venv/bin/python" -m pytest "$@"
fi

install run --constraint "$here/requirements.lock" --editable "$here"
if [ $# -eq 0 ]; then
  set -- "$here/examples/ordinance.xml" "$here/examples/boats" --output output \
    --labels "$here/examples/ordinance.labels.txt"
fi
exec "$venv/bin/lawlogic" parse "$@"
