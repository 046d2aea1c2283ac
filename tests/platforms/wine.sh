#!/usr/bin/env bash
# Runs a Windows program in a Wine of the tests' own. `python` is on its path.
set -euo pipefail
installed=$(cd "$(dirname "$0")/../../.platforms" && pwd)

export WINEPREFIX=$installed/wine WINEDEBUG=-all
export WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe,winedbg.exe=' # Each would open a window.
[[ ${WITHOUT_PYTHON-} ]] || export WINEPATH="Z:$installed/windows;Z:$installed/windows/Library/bin"
exec wine "$@"
