#!/usr/bin/env bash
# Packs what tools/gpu/check.sh needs on an offline machine into kit.tar.gz, in $KIT or else build-kit: the built programs,
# and this system's copies of the libraries that they run and build with. For Debian and Ubuntu.
set -euo pipefail
cd "$(dirname "$0")/../.."
kit=$(mktemp -d)
trap 'rm -rf "$kit"' EXIT

target=${KIT:-build-kit}
mkdir -p "$kit/bin" "$target"
cp build/pairslice build/unit_tests "$kit/bin"
find build/tests -name libstandin.so -exec cp {} "$kit/bin" \;
cp "$(dpkg-query -L ocl-icd-libopencl1 | grep '/libOpenCL\.so\.1$')" "$kit/bin"
ldd build/unit_tests | awk '/libblst/ { print $3 }' | xargs -r cp --target-directory="$kit/bin"
{
  dpkg-query -L lib{cli11,fmt,simdjson,ssl,gtest,gmock,zstd}-dev zlib1g-dev nlohmann-json3-dev opencl-c-headers |
    grep -v -e /share/doc -e '/libssl\.' -e /libcrypto.a
  ldd build/pairslice | awk '/lib(fmt|simdjson|crypto|z|zstd)\./ { print $3 }' | while read -r link; do
    echo "$(realpath "$(dirname "$link")")/$(basename "$link")"
    realpath "$link"
  done
} | sort -u | while read -r path; do
  if [[ -f $path ]]; then echo "$path"; fi
done | xargs -d '\n' cp --parents --no-dereference --target-directory="$kit"

tar -czf "$target/kit.tar.gz" -C "$kit" .
du -h "$target/kit.tar.gz"
