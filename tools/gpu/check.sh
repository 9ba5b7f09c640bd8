#!/usr/bin/env bash
# Builds, then tests and times every GPU of this machine, offline and within eight minutes.
# Usage: tools/gpu/check.sh [--carried] [DEVICE...]
#
# With build-kit/kit.tar.gz from `make gpu-kit`, the build needs only nvcc, CMake and a C++ compiler. If it fails,
# or with --carried, the kit's own programs run. The log and the figures go to $OUT, by default build-gpu/report.
set -uo pipefail
cd "$(dirname "$0")/../.." || exit 2
readonly deadline=465 work=$PWD/build-gpu out=${OUT:-$PWD/build-gpu/report}
mkdir -p "$work/kit" "$out" && : >"$out/log.txt" || exit 2
summary=()
failed=0

note() { summary+=("$(printf '%-44s%s' "$1" "$2")") && echo "${summary[-1]}"; }

# step NAME SECONDS COMMAND...: the command may be one of the functions below.
step() {
  local name=$1 start=$SECONDS limit=$(($2 < deadline - SECONDS ? $2 : deadline - SECONDS)) verdict=ok
  shift 2
  echo "== $name" >>"$out/log.txt"
  if ((limit <= 0)); then
    verdict="FAILED: no time left"
  else
    timeout --kill-after=5 "$limit" bash -eo pipefail -c "$(declare -f; declare -p work out bin)"'
      "$@"' step "$@" >>"$out/log.txt" 2>&1 || verdict="FAILED with status $?"
  fi
  note "$name" "$verdict, $((SECONDS - start)) s"
  [[ $verdict == ok ]] || { failed=1 && return 1; }
}

build() {
  cmake -S . -B "$work" -DCMAKE_PREFIX_PATH="$work/kit/usr" -DPAIRSLICE_POCL_ICD= -DPAIRSLICE_OCLGRIND_LIBRARY=
  cmake --build "$work" -j "$(nproc)" --target pairslice unit_tests
}

# on DEVICE TESTS [WRAPPER...]
on() {
  PAIRSLICE_TEST_DEVICE=$1 "${@:3}" "$bin/unit_tests" --gtest_filter="$2" --gtest_brief=1 | tee "$work/tests.txt"
  grep -q 'PASSED  ] [1-9]' "$work/tests.txt"
}

# Records with known results, as many as fill the device 16 times. The CPU checks the first thousand as well.
from_a_file() {
  local device=$1 count=$((16 * $2)) curve=(--curve "$3") command
  for command in pair verify; do
    "$bin/pairslice" sample $command "${curve[@]}" --device "$device" --count $count --output "$work/records"
    for devices in "--device $device" ""; do
      # shellcheck disable=SC2086
      "$bin/pairslice" $command "${curve[@]}" $devices --output "$work/results" "$work/records" 2>&1 |
        sed "s/^pairslice:/$3 $command ${devices:-on auto}:/" | tee -a "$out/rates.txt"
      head -n 1000 "$work/records" | "$bin/pairslice" $command "${curve[@]}" --device cpu --quiet |
        cmp - <(head -n 1000 "$work/results")
      cmp <(grep -o '"gt":"[^"]*"' "$work/records") <(grep -o '"gt":"[^"]*"' "$work/results")
    done
  done
  rm "$work/records" "$work/results"
}

bench() { "$bin/pairslice" bench --device "$1" --seconds 15 --report "$out/$1.html" | tee -a "$out/rates.txt"; }

rho() {
  local vectors=tests/vectors/koblitz
  on "$1" 'OnRho/*'
  "$bin/pairslice" rho solve --challenge $vectors/planted-41.json --device "$1"
  "$bin/pairslice" rho bench --challenge $vectors/ecc2k-130.json --device "$1" --seconds 5 | tee -a "$out/rates.txt"
}

export PAIRSLICE_TESTS_DIR=$PWD/tests PAIRSLICE_CACHE_DIR=$work/cache
: >"$out/rates.txt"
if [[ -f build-kit/kit.tar.gz ]]; then
  tar -xzf build-kit/kit.tar.gz -C "$work/kit" || exit 2
  # Only these programs get the kit's libraries: CMake and the compiler keep the system's.
  libraries=$work/kit/bin:$(echo "$work"/kit/usr/lib/*-linux-gnu)
fi
bin=$work
if [[ ${1:-} == --carried ]]; then
  shift
  bin=$work/kit/bin
elif ! step build 270 build; then
  bin=$work/kit/bin
fi
[[ $bin == "$work" ]] || export LD_LIBRARY_PATH=${libraries:-}${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}
"$bin/pairslice" devices | tee "$out/devices.txt" || { echo "There is no program to run: see $out/log.txt" && exit 2; }

devices=("$@")
((${#devices[@]})) || mapfile -t devices < <(awk '$2 != "cpu" && / usable:/ && !/the CPU/ { print $2 }' "$out/devices.txt")
((${#devices[@]})) || { echo "There is no usable GPU." && exit 3; }

for device in "${devices[@]}"; do
  step "$device: every instruction" 60 on "$device" 'On*/Instructions.*'
  step "$device: all vectors" 90 on "$device" 'On*/*Vectors/*:OnBls/BlsVectors.*'
done
for device in "${devices[@]}"; do
  step "$device: bench" 60 bench "$device"
  step "$device: rho" 60 rho "$device"
  lanes=$(awk -v id="$device" '$2 == id { print $3 }' "$out/devices.txt")
  for name in ss2-1223 ss3-509 bls12-381; do step "$device: $name from a file" 60 from_a_file "$device" "$lanes" $name; done
done
sanitizer=$(PATH=$PATH:/usr/local/cuda/bin command -v compute-sanitizer)
for device in "${devices[@]}"; do
  [[ $device == cuda* ]] || continue
  [[ -n $sanitizer ]] || { note "$device: compute-sanitizer" "SKIPPED: it is not installed" && continue; }
  for tool in memcheck racecheck synccheck initcheck; do
    step "$device: $tool" 60 on "$device" 'On*/Instructions.*' "$sanitizer" --tool $tool --error-exitcode 9
  done
  step "$device: memcheck of rho" 60 on "$device" 'OnRho/*' "$sanitizer" --error-exitcode 9
  step "$device: memcheck of whole jobs" 60 on "$device" 'On*/Jobs.VerifyVectors/*' "$sanitizer" --error-exitcode 9
done

printf '\n%s\n\n' "$(cat "$out/rates.txt")"
printf '%s\n' "${summary[@]}" "$SECONDS s in all; the log is $out/log.txt" | tee "$out/summary.txt"
exit $failed
