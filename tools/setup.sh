#!/usr/bin/env bash
# Installs the missing packages of each named group, on Debian or Ubuntu, and says what it installs.
# Usage: tools/setup.sh build|python|package|shells|devices|lint|model|bench|peers|sanitize|cross|rtl|rust|synthesis...
set -euo pipefail
cd "$(dirname "$0")/.."

packages=()
for group in "$@"; do
  case $group in
    build) packages+=(g++ make cmake libcli11-dev libfmt-dev libsimdjson-dev libssl-dev libgtest-dev libgmock-dev
      nlohmann-json3-dev opencl-c-headers zlib1g-dev libzstd-dev zstd ccache) ;;
    python) packages+=(python3 python3-venv python3-dev git) ;;
    package) packages+=(dpkg-dev file pkg-config) ;;
    shells) packages+=(groff-base zsh fish) ;;
    devices) packages+=(pocl-opencl-icd ocl-icd-libopencl1 oclgrind python3 python3-venv) ;;
    model) packages+=(python3 python3-venv) ;;
    lint) packages+=(clang-format clang-tidy g++-aarch64-linux-gnu git python3 python3-venv) ;;
    bench) packages+=(python3 time) ;;
    peers) ;;
    sanitize) packages+=(clang libclang-rt-dev llvm) ;;
    cross) packages+=(qemu-user g++-aarch64-linux-gnu) ;;
    rtl) packages+=(verilator) ;;
    rust) packages+=(pkg-config); cargo clippy --version &>/dev/null || packages+=(cargo rust-clippy rustfmt) ;;
    synthesis) packages+=(yosys iverilog python3) ;;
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

groups=" $* "
wanted() { [[ $groups == *" $1 "* ]]; }
pip_install() {
  [[ -x build/venv/bin/pip ]] || python3 -m venv build/venv
  build/venv/bin/pip install --quiet --disable-pip-version-check "$@"
}
# NVIDIA's wheels share one folder, which is laid out as a toolkit.
install_nvidia() {
  echo "setup: installing $* in build/venv"
  pip_install "$@"
  ln -sfn "$(cd build && echo venv/lib/python3*/site-packages/nvidia/cu13)" build/nvidia
}

if wanted lint && [[ ! -x build/venv/bin/ruff ]]; then
  echo "setup: installing ruff and mypy in build/venv"
  pip_install 'ruff==0.14.*' 'mypy==1.18.*'
fi
has_module() { [[ -x build/venv/bin/python ]] && build/venv/bin/python -c "import $1" 2>/dev/null; }
if wanted python && ! has_module auditwheel,duckdb,ckzg; then
  echo "setup: installing the wheel's build tools and pytest in build/venv"
  pip_install scikit-build-core 'nanobind==3.*' pytest dask-jobqueue cryptography 'mypy==1.18.*' py_ecc pycryptodome ckzg==2.1.8 \
    auditwheel patchelf wheel pyarrow polars pandas duckdb
fi
if wanted python && [[ ! -s build/ckzg/trusted_setup.txt ]]; then
  echo "setup: taking the KZG setup that ckzg needs from its source archive"
  build/venv/bin/pip download --quiet --disable-pip-version-check --no-deps --no-binary ckzg --dest build/ckzg ckzg==2.1.8
  tar -xzf build/ckzg/ckzg-2.1.8.tar.gz -C build/ckzg --strip-components=2 ckzg-2.1.8/src/trusted_setup.txt
fi
if wanted bench && ! has_module pymcl; then
  echo "setup: installing mcl, as pymcl, in build/venv"
  pip_install pymcl==1.0.2
fi
# The carry-less kernels need CUDA 13.3, and so does reading them.
has_new_tool() {
  local tool version
  for tool in "$1" "/usr/local/cuda/bin/$1" "build/nvidia/bin/$1"; do
    version=$("$tool" --version 2>/dev/null | sed -n 's/.*release \([0-9.]*\),.*/\1/p') || continue
    printf '%s\n' 13.3 "$version" | sort --version-sort --check=quiet && return 0
  done
  return 1
}
if { wanted devices || wanted model; } && ! has_new_tool nvcc; then
  install_nvidia nvidia-{cuda-nvcc,cuda-crt,cuda-runtime,cuda-cccl,nvvm}'==13.3.*'
fi
if wanted model && ! { has_new_tool cuobjdump && has_new_tool nvdisasm; }; then
  install_nvidia nvidia-cuda-{cuobjdump,nvdisasm}'==13.3.*'
fi
if wanted peers && [[ ! -e build/peers/include/blst.h ]]; then
  conda=$(command -v micromamba || command -v mamba || command -v conda || true)
  echo "setup: installing conda-forge's libblst in build/peers"
  [[ -n $conda ]] && "$conda" create --yes --quiet --prefix "$PWD/build/peers" --channel conda-forge libblst=0.3.16 ||
    echo "setup: that needs micromamba or conda. Going on without the comparisons with blst" >&2
fi
