#!/usr/bin/env bash
# Builds, then tests and times every GPU of this machine, offline.
# Usage: tools/gpu/check.sh [--carried] [--deadline SECONDS] [--steps NAME,...] [DEVICE...]
#
# With build-kit/kit.tar.gz from `make gpu-kit`, the build needs only nvcc, CMake and a C++ compiler. If it fails,
# or with --carried, the kit's own programs run. The log, the charts and report.txt go to $OUT, by default build-gpu/report.
# Steps run in the order below. Those that the deadline cuts off are named, so that another call can take them.
set -uo pipefail
cd "$(dirname "$0")/../.." || exit 2
readonly all_steps=instructions,vectors,jobs,memcheck,bench,files,rho,sanitizers
readonly work=${WORK:-$PWD/build-gpu} kit=${KIT:-$PWD/build-kit}/kit.tar.gz curves=(bls12-381 bn254 ss2-1223 ss3-509)
readonly out=${OUT:-$work/report}
carried=0 deadline=570 steps=$all_steps devices=()
usage() { echo "check.sh: $1" >&2 && exit 2; }
while (($#)); do
  case $1 in
    --carried) carried=1 ;;
    --deadline) shift; deadline=${1:-}; [[ $deadline =~ ^(0|[1-9][0-9]*)$ ]] || usage "--deadline needs whole seconds" ;;
    --steps) shift; steps=${1:-?} ;;
    -*) usage "unknown option $1" ;;
    *) devices+=("$1") ;;
  esac
  shift
done
for name in ${steps//,/ }; do [[ ,$all_steps, == *",$name,"* ]] || usage "the steps are $all_steps"; done
mkdir -p "$work/kit" "$out" && : >"$out/log.txt" || exit 2
summary=()
failed=0
left=

note() { summary+=("$(printf '%-44s%s' "$1" "$2")") && echo "${summary[-1]}"; }

# step NAME SECONDS COMMAND...: the command may be one of the functions below. $group is the step's name in --steps.
step() {
  local name=$1 start=$SECONDS limit=$(($2 < deadline - SECONDS ? $2 : deadline - SECONDS)) own=$2 status=124
  shift 2
  echo "== $name" >>"$out/log.txt"
  if ((limit > 0)); then
    timeout --kill-after=5 "$limit" bash -eo pipefail -c "$(declare -f; declare -p work out bin)"'
      "$@"' step "$@" >>"$out/log.txt" 2>&1
    status=$?
  fi
  if ((status == 0)); then
    note "$name" "ok, $((SECONDS - start)) s"
    return 0
  elif ((status == 124 && limit < own)); then
    note "$name" "UNFINISHED at the deadline"
    [[ $group == build || $left, == *",$group,"* ]] || left+=,$group
  else
    note "$name" "FAILED with status $status, $((SECONDS - start)) s"
  fi
  failed=1
  return 1
}

# Only the cards' own cubins are built, and no stand-in. Debian keeps opensslconf.h in a folder of each architecture.
build() {
  local cubins headers=("$work"/kit/usr/include/*-linux-gnu)
  cubins=$(nvidia-smi --query-gpu=compute_cap --format=csv,noheader | tr -d '. ' | sort -u | paste -sd';') || cubins=
  cmake -S . -B "$work" -DCMAKE_PREFIX_PATH="$work/kit/usr" "-DCMAKE_CXX_STANDARD_INCLUDE_DIRECTORIES=${headers[0]}" \
    "-DPAIRSLICE_CUDA_ARCHITECTURES=$cubins" -DCMAKE_DISABLE_FIND_PACKAGE_Python3=ON \
    -DPAIRSLICE_POCL_ICD= -DPAIRSLICE_OCLGRIND_LIBRARY=
  cmake --build "$work" -j "$(nproc)" --target pairslice unit_tests
}

# on DEVICE TESTS [WRAPPER...]
on() {
  PAIRSLICE_TEST_DEVICE=$1 "${@:3}" "$bin/unit_tests" --gtest_filter="$2" --gtest_brief=1 | tee "$work/tests.txt"
  grep -q 'PASSED  ] [1-9]' "$work/tests.txt"
}

# agree DEVICE COMMAND...: the device gives the CPU's results, and its exit code, which may be that of a bad record.
agree() {
  local device=$1 place status
  shift
  for place in cpu "$device"; do
    status=0
    "$bin/pairslice" "$@" --quiet --device "$place" >"$work/on-$place" || status=$?
    ((status <= 1)) && [[ -s $work/on-$place ]] || return 1
    echo "exit $status" >>"$work/on-$place"
  done
  cmp "$work/on-cpu" "$work/on-$device"
  echo "$device agrees with the CPU on $(($(wc -l <"$work/on-cpu") - 1)) results of: ${*//$work\//}" >>"$out/answers.txt"
}

# Every command that takes records, on one curve. The samples are enough for a weighted batch, and some are bad.
every_job() {
  local device=$1 curve=(--curve "$2") count=$3 command scheme more=tests/vectors/bls12-381/more
  local beacon=tests/vectors/beacon
  for command in pair check verify; do
    "$bin/pairslice" sample $command "${curve[@]}" --device cpu --quiet --count "$count" --invalid 0.02 >"$work/$command"
    agree "$device" $command "${curve[@]}" "$work/$command"
  done
  agree "$device" verify "${curve[@]}" --exact "$work/verify"
  agree "$device" hash "${curve[@]}" "$work/verify"
  agree "$device" sample verify "${curve[@]}" --count 40
  "$bin/pairslice" keygen "${curve[@]}" --device "$device" --quiet --count 40 | sed 's/}$/,"message":"00"}/' >"$work/keys"
  agree "$device" sign "${curve[@]}" "$work/keys"
  [[ $2 != ss* ]] || return 0
  "$bin/pairslice" sample groth16 "${curve[@]}" --device cpu --quiet --count "$count" --invalid 0.02 --inputs 2 \
    --key-output "$work/key.json" --force >"$work/proofs"
  agree "$device" groth16 --key "$work/key.json" "$work/proofs"
  [[ $2 == bls12-381 ]] || return 0
  agree "$device" kzg tests/vectors/kzg/point.jsonl
  for scheme in min-pk-pop min-sig-pop; do
    agree "$device" verify --scheme $scheme --possession $more/possession-$scheme.jsonl
  done
  agree "$device" verify --scheme min-sig-aug $more/verify-min-sig-aug.jsonl
  agree "$device" deposits --network mainnet $more/deposits.jsonl
  agree "$device" beacon --network mainnet --keys $beacon/keys.txt --committees $beacon/committees.json \
    --sync-committees $beacon/sync-committees.jsonl --sync-committees $beacon/sync-keys.json.gz $beacon/cancel.jsonl
  for scheme in pedersen-bls-chained bls-unchained-g1-rfc9380; do
    agree "$device" drand --chain $more/$scheme.json $more/$scheme.jsonl
  done
}

# Records with known results, as many as fill the device 8 times. The CPU checks the first thousand as well.
from_a_file() {
  local device=$1 count=$((8 * $2)) curve=(--curve "$3") command
  for command in pair verify; do
    "$bin/pairslice" sample $command "${curve[@]}" --device "$device" --count $count >"$work/records"
    for devices in "--device $device" ""; do
      # shellcheck disable=SC2086
      "$bin/pairslice" $command "${curve[@]}" $devices "$work/records" 2>&1 >"$work/results" |
        sed "s/^pairslice:/$3 $command ${devices:-on auto}:/" | tee -a "$out/rates.txt"
      head -n 1000 "$work/records" | "$bin/pairslice" $command "${curve[@]}" --device cpu --quiet |
        cmp - <(head -n 1000 "$work/results")
      cmp <(grep -o '"gt":"[^"]*"' "$work/records") <(grep -o '"gt":"[^"]*"' "$work/results")
    done
  done
  rm "$work/records" "$work/results"
}

# One curve at a time, since `bench` prints only at its end, and its first round does not heed --seconds.
bench() {
  "$bin/pairslice" bench --device "$1" --curve "$2" --seconds 5 --report "$work/$1-$2.html" | tee -a "$out/rates.txt"
  tar -rf "$out/charts.tar" -C "$work" "$1-$2.html"
}

rho() { "$bin/pairslice" rho "$2" --challenge "tests/vectors/koblitz/$3.json" --device "$1" "${@:4}" | tee -a "$out/rates.txt"; }

# sanitize DEVICE NAME TOOL TESTS
sanitize() {
  [[ $1 == cuda* ]] || return 0
  if [[ -n $sanitizer ]]; then
    step "$1: $2" 60 on "$1" "$4" "$sanitizer" --tool "$3" --error-exitcode 9
  else
    note "$1: $2" "SKIPPED: compute-sanitizer is not installed"
  fi
}

run_group() {
  local device=$1 name lanes
  lanes=$(awk -v id="$device" '$2 == id { print $3; exit }' "$out/devices.txt")
  case $group in
    instructions) step "$device: every instruction" 60 on "$device" 'On*/Instructions.*' ;;
    vectors) step "$device: all vectors" 90 on "$device" 'On*/*Vectors/*:On*/*Vectors.*:*Proofs.Give*:*Proofs.OfCells*' ;;
    jobs)
      for name in "${curves[@]}"; do
        step "$device: every job on $name" 90 every_job "$device" "$name" $((lanes + 40))
      done ;;
    memcheck)
      sanitize "$device" memcheck memcheck 'On*/Instructions.*'
      sanitize "$device" "memcheck of whole jobs" memcheck 'On*/Jobs.VerifyVectors/*:On*/*Vectors.*' ;;
    bench) for name in "${curves[@]}"; do step "$device: bench of $name" 90 bench "$device" "$name"; done ;;
    files)
      for name in "${curves[@]}"; do step "$device: $name from a file" 60 from_a_file "$device" "$lanes" "$name"; done ;;
    rho)
      step "$device: rho's walkers" 60 on "$device" 'OnRho/*'
      step "$device: rho solve" 30 rho "$device" solve planted-41
      step "$device: rho bench" 180 rho "$device" bench ecc2k-130 --seconds 5 ;;
    sanitizers)
      sanitize "$device" "memcheck of rho" memcheck 'OnRho/*'
      for name in racecheck synccheck initcheck; do sanitize "$device" $name $name 'On*/Instructions.*'; done ;;
  esac
}

export PAIRSLICE_TESTS_DIR=$PWD/tests PAIRSLICE_CACHE_DIR=$work/cache
: >"$out/rates.txt"
: >"$out/answers.txt"
rm -f "$out/charts.tar"
if [[ -f $kit ]]; then
  tar -xzf "$kit" -C "$work/kit" || exit 2
  # Only these programs get the kit's libraries: CMake and the compiler keep the system's.
  libraries=$work/kit/bin:$(echo "$work"/kit/usr/lib/*-linux-gnu)
fi
bin=$work group=build
if ((carried)) || ! step build 270 build; then bin=$work/kit/bin; fi
[[ $bin == "$work" ]] || export LD_LIBRARY_PATH=${libraries:-}${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}

# A container often has NVIDIA's OpenCL driver, but neither a loader nor the .icd file that names the driver to it.
[[ ! -f $work/kit/bin/libOpenCL.so.1 ]] || export PAIRSLICE_LIBOPENCL=${PAIRSLICE_LIBOPENCL:-$work/kit/bin/libOpenCL.so.1}
gpus() { awk -v backend="$1" '$1 ~ "^(" backend ")$" && / usable:/ && !/not chosen by auto/ { print $2 }'; }
[[ -n $("$bin/pairslice" devices | gpus opencl) ]] || export OCL_ICD_VENDORS=${OCL_ICD_VENDORS:-libnvidia-opencl.so.1}

"$bin/pairslice" devices >"$out/devices.txt" || { echo "There is no program to run: see $out/log.txt" && exit 2; }
((${#devices[@]})) || mapfile -t devices < <(gpus 'cuda|opencl' <"$out/devices.txt")
((${#devices[@]})) || { cat "$out/devices.txt" && echo "There is no usable GPU." && exit 3; }
for name in cuda opencl; do
  [[ " ${devices[*]}" != *" $name"* ]] || continue
  found=$(gpus $name <"$out/devices.txt" | paste -sd' ')
  note $name "SKIPPED: $([[ -n $found ]] && echo "$found was not named" || echo "it has no usable GPU")"
done

sanitizer=$(PATH=$PATH:/usr/local/cuda/bin command -v compute-sanitizer)
for group in ${all_steps//,/ }; do
  [[ ,$steps, == *",$group,"* ]] || continue
  for device in "${devices[@]}"; do run_group "$device"; done
done

[[ -z $left ]] || summary+=("To finish: tools/gpu/check.sh --carried --steps ${left#,} ${devices[*]}")
# section TITLE: prints its input under that title, or says that there is none.
section() { printf '\n## %s\n' "$1" && { grep . || echo "Nothing was run."; }; }
{
  echo "# $("$bin/pairslice" --version), checked on $(date -u +%F) in $SECONDS s: $( ((failed)) && echo NOT PASSED || echo passed)"
  { cat "$out/devices.txt"; nvidia-smi --query-gpu=name,driver_version,memory.total --format=csv 2>/dev/null; } | section Machine
  printf '%s\n' "${summary[@]}" | section Steps
  section Answers <"$out/answers.txt"
  # The first lines of each run's findings are enough to say what they are. The log has them all.
  awk '/^== /{ title = $0; lines = 0 } /^=========/ && (lines++ < 40 || /SUMMARY/) { if (lines == 1) print title; print }' \
    "$out/log.txt" | section compute-sanitizer
  awk '/^== /{ title = $0 } /^\[  FAILED  \]|^pairslice: .*failed|differ: /{ print title ": " $0; found = 1 } END { if (!found) print "None." }' \
    "$out/log.txt" | head -n 100 | section Failures
  section Rates <"$out/rates.txt"
} | tee "$out/report.txt"
rm "$out"/{answers,rates,devices}.txt
printf '\nThe report to send in is %s. The log beside it has the details.\n' "$out/report.txt"
exit $failed
