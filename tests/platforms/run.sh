#!/usr/bin/env bash
# Runs the platforms' tests in a network of their own, so that no browser can reach the internet.
# They have their own process ids too, so that nothing outlives them.
set -euo pipefail
cd "$(dirname "$0")/../.."

# The proxies' site needs a name, and WebKit cannot be told one. Only these tests see this file.
echo "127.0.0.1 localhost party.test $(hostname)" >.platforms/hosts
# WebKit looks up no name while 127.0.0.1 is the only address.
inside='ip link set lo up && ip address add 127.0.0.2/8 dev lo &&
  mount --bind .platforms/hosts /etc/hosts && "$@"; exit'

as_root=$( ((EUID == 0)) || echo --map-root-user)
exec unshare --net --pid --kill-child --mount-proc $as_root bash -c "$inside" - \
  .venv/bin/pytest --override-ini 'python_files=check_*.py test_*.py' --verbose \
  --basetemp "${TMPDIR:-/tmp}/warptable-platforms" "${@:-tests/platforms}"
