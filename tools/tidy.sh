#!/usr/bin/env bash
# Runs clang-tidy on one file, and prints only what it finds. Device code is read without a toolkit's headers, and
# may keep to C. The analyzer follows one thread, and so cannot tell what others have written.
# TIDY_CHECKS makes it a quick run, which also skips the templates that a file does not use.
[[ $1 == */prime.* ]] && kernel=gfp254 || kernel=rho41
device=('--checks=-modernize-use-using,-misc-definitions-in-headers,-clang-analyzer-*'
  -- -I. -isystem build -DPAIRSLICE_KERNEL=run_$kernel "-DPAIRSLICE_CIRCUITS=\"generated/device/${kernel}_circuits.h\"")
case $1 in
  */Unity/*) options=(-p "${1%%/*}" "--checks=$TIDY_CHECKS" --extra-arg=-fdelayed-template-parsing
    '--header-filter=/(bitslice|core|host|include/pairslice|kernels|python|tools)/[a-z0-9_/]+\.(h|hpp|cpp)$') ;;
  *blst* | */small_calls.c) grep -q "$1" build/compile_commands.json || exit 0; options=(-p build ${TIDY_CHECKS:+"--checks=$TIDY_CHECKS"}) ;;
  python/*) options=(-p build-wheel ${TIDY_CHECKS:+"--checks=$TIDY_CHECKS"}) ;;
  examples/*.c) options=(-- -Iinclude -std=c99) ;;
  examples/*) options=(${TIDY_CHECKS:+"--checks=$TIDY_CHECKS"} -- -Iinclude -std=c++20) ;;
  *.cl) options=("${device[@]}" -x cl -cl-std=CL1.2) ;;
  */aarch64.cpp) options=(-- -I. -std=c++20 --target=aarch64-linux-gnu -march=armv8-a+crypto) ;;
  *.cu) options=("${device[@]}" -x cuda -std=c++17 --cuda-device-only -nocudainc -nocudalib -Wno-unknown-cuda-version
    -include tools/gpu/lint.cuh) ;;
  *) options=(-p build/lint "--extra-arg=-isystem$PWD/build" --extra-arg=-DPAIRSLICE_FUZZ_TARGET=fuzz_reader
    ${TIDY_CHECKS:+"--checks=$TIDY_CHECKS" --extra-arg=-fdelayed-template-parsing}) ;;
esac
output=$(clang-tidy --quiet "$1" "${options[@]}" 2>&1) && exit 0
echo "$output"
exit 1
