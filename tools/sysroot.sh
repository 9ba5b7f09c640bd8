#!/usr/bin/env bash
# Unpacks the arm64 builds of the project's libraries into a folder, from this system's apt sources.
# They are not installed, because the arm64 libsimdjson-dev would displace the native one.
set -euo pipefail
target=$(realpath -m "$1")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
echo "setup: unpacking arm64 libraries into $1"

mkdir -p "$work"/{lists/partial,cache/archives/partial,root/usr/lib} "$(dirname "$target")"
touch "$work/status"
apt=(apt-get -qq -o APT::Architecture=arm64 -o APT::Architectures=arm64 -o APT::Sandbox::User="$(id -un)"
  -o Dir::State::Lists="$work/lists" -o Dir::State::Status="$work/status" -o Dir::Cache="$work/cache"
  -o Debug::NoLocking=true)
"${apt[@]}" update
"${apt[@]}" install -y --download-only --no-install-recommends lib{cli11,fmt,simdjson,ssl,gtest,gmock,zstd}-dev zlib1g-dev \
  nlohmann-json3-dev

ln -s usr/lib "$work/root/lib"
for archive in "$work"/cache/archives/*.deb; do
  dpkg-deb --fsys-tarfile "$archive" | tar -x --keep-directory-symlink -C "$work/root"
done
mv "$work/root" "$target"
