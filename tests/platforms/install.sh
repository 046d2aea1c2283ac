#!/usr/bin/env bash
# Installs what `make test-platforms` needs, on Debian 12. What Debian lacks goes into .platforms/.
set -euo pipefail
cd "$(dirname "$0")/../.."

debian=(
  firefox-esr webkit2gtk-driver xvfb xauth dbus-x11 nginx-light caddy wine wine64
  retroarch libretro-core-info libretro-bsnes-mercury-performance
  binutils iproute2 libegl1 libnss3 libxkbfile1 libxtst6
)
missing=()
for package in "${debian[@]}"; do
  [[ $(dpkg-query --show --showformat '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] ||
    missing+=("$package")
done
if ((${#missing[@]})); then
  as_root=$( ((EUID == 0)) || echo sudo)
  $as_root apt-get update --quiet
  $as_root apt-get install --quiet --yes --no-install-recommends \
    -o DPkg::Lock::Timeout=300 "${missing[@]}"
fi

.venv/bin/python -m tests.browser.chromium

if ! command -v micromamba >/dev/null; then
  echo "Install micromamba first. It fetches geckodriver, and Python for Windows." >&2
  exit 1
fi
create() {
  [[ -d .platforms/$1 ]] || micromamba create --quiet --yes --override-channels --channel conda-forge \
    --prefix "$PWD/.platforms/$1" "${@:2}"
}

# Qt 6.3 has Chromium 94 inside it, and runs on no Python later than 3.10.
create linux geckodriver python=3.10 pip
.platforms/linux/bin/python -m pip install --quiet PySide6==6.3.2

create powershell powershell

# Python 3.12 and NumPy 2 crash in Wine 8.
create windows --platform win-64 python=3.11
.venv/bin/uv pip install --quiet --python .venv/bin/python --python-version 3.11 \
  --python-platform windows --target .platforms/windows/Lib/site-packages \
  --reinstall-package warptable '.[app]' hatchling 'numpy<2'

# Wine 8 calls itself Windows 7, but its pipes treat an empty message as later versions do.
# Python goes by the version, so its process pool would wait for a message that is gone.
tests/platforms/wine.sh wineboot --init </dev/null 2>&1 | cat
tests/platforms/wine.sh winecfg -v win10 </dev/null 2>&1 | cat

# The download for Windows. Python in Wine needs its output to be a pipe.
tests/platforms/wine.sh python packaging/build.py </dev/null 2>&1 | cat
