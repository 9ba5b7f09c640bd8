#!/usr/bin/env bash
# Installs the missing packages of each named group, on Debian or Ubuntu, and says what it installs.
# Usage: tools/setup.sh build|lint|bench|sanitize|cross...
set -euo pipefail
cd "$(dirname "$0")/.."

packages=()
for group in "$@"; do
  case $group in
    build) packages+=(g++ make cmake libcli11-dev libfmt-dev libsimdjson-dev libssl-dev libgtest-dev libgmock-dev
      opencl-c-headers) ;;
    lint) packages+=(clang-format clang-tidy git python3 python3-venv) ;;
    bench) packages+=(python3 time) ;;
    sanitize) packages+=(clang libclang-rt-dev llvm) ;;
    cross) packages+=(qemu-user g++-aarch64-linux-gnu) ;;
    *) echo "setup: unknown group '$group'" >&2; exit 2 ;;
  esac
done

if ! command -v apt-get >/dev/null; then
  echo "setup: there is no apt-get here, so make sure that you have the equivalents of: ${packages[*]}" >&2
else
  missing=()
  for package in "${packages[@]}"; do
    states=$(dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null || true)
    grep -qx installed <<<"$states" || missing+=("$package")
  done
  if ((${#missing[@]})); then
    echo "setup: installing ${missing[*]}"
    as_root=(env DEBIAN_FRONTEND=noninteractive)
    ((EUID == 0)) || as_root=(sudo "${as_root[@]}")
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" apt-get install -y -qq --no-install-recommends "${missing[@]}"
  fi
fi

if [[ " $* " == *" lint "* && ! -x build/venv/bin/mypy ]]; then
  echo "setup: installing ruff and mypy in build/venv"
  python3 -m venv build/venv
  build/venv/bin/pip install --quiet --disable-pip-version-check 'ruff==0.14.*' 'mypy==1.18.*'
fi
