#!/usr/bin/env bash
# Prints the files that clang-tidy must read to cover the given sources, the largest first. A quick run takes the
# build's unity files in place of the sources that they include, which parses most headers a tenth as often.
set -euo pipefail
units=()
if [[ -n ${TIDY_CHECKS:-} ]]; then
  mapfile -t units < <(sed -nE "s#^ *\"file\": \"$PWD/((build|build-wheel/python)/.*Unity/.*)\".*#\1#p" \
    build{,-wheel}/compile_commands.json)
fi
((${#units[@]} == 0)) || ls -S "${units[@]}"
ls -S "$@" | grep -vxFf <(sed -n "s|^#include \"$PWD/\(.*\)\"|\1|p" "${units[@]}" /dev/null)
