#!/usr/bin/env bash
# Runs clang-tidy on one file, and prints only what it finds.
output=$(clang-tidy -p build --quiet --extra-arg=-DPAIRSLICE_FUZZ_TARGET=fuzz_reader "$1" 2>&1) && exit 0
echo "$output"
exit 1
