# Short cuts over the CMake presets. Each installs the packages it lacks.
JOBS ?= $(shell nproc)
WERROR ?= $(if $(CI),ON,OFF)
# CI must not leave out a device back end or its tests, and builds one cubin.
DEVICES ?= $(if $(CI),ON,AUTO)
ARCHITECTURES ?= $(if $(CI),90,native)
FUZZ_SECONDS ?= 60
TESTS = default
SOURCES = $(shell git ls-files --cached --others --exclude-standard '*.c' '*.cpp' '*.h' '*.hpp' '*.cl' '*.cu' '*.cuh')
OPTIONS = -DPAIRSLICE_WERROR=$(WERROR) -DPAIRSLICE_CUDA=$(DEVICES) -DPAIRSLICE_OPENCL=$(DEVICES) \
  '-DPAIRSLICE_CUDA_ARCHITECTURES=$(ARCHITECTURES)' "-DCMAKE_CXX_COMPILER_LAUNCHER=$$(command -v ccache)"
# The wheel is compiled in a folder of its own, and finds the main build's objects in this cache.
export CCACHE_DIR = $(CURDIR)/build/ccache
export CCACHE_BASEDIR = $(CURDIR)
PIP = build/venv/bin/pip --quiet --disable-pip-version-check
CRATE = --manifest-path rust/Cargo.toml
MAKEFLAGS += --no-print-directory

.PHONY: rtl rtl-report test-rtl test-rtl-full all configure emulators disassembler peers demo wheel package test test-pip lint format bench model gpu-kit fuzz test-asan test-tsan test-tsan-pipeline test-aarch64 test-qemu test-full clean
.NOTPARALLEL:

all: configure
	cmake --build --preset default -j $(JOBS) --target installable

configure:
	@tools/setup.sh build $(if $(filter ON,$(RTL)),rtl)
	cmake --preset default $(OPTIONS) $(if $(RTL),-DPAIRSLICE_RTL=$(RTL))

# The simulated processor stays in the build until `make RTL=OFF`. This configures again, in case another goal has.
rtl:
	$(MAKE) all RTL=ON WERROR=$(WERROR) DEVICES=$(DEVICES) 'ARCHITECTURES=$(ARCHITECTURES)'

rtl-report: rtl
	@tools/setup.sh synthesis
	cmake --build --preset default -j $(JOBS) --target rtl_cycles
	python3 tools/rtl/report.py build

test-rtl: rtl
	cmake --build --preset default -j $(JOBS) --target rtl_tests
	ctest --preset rtl -j $(JOBS)

test-rtl-full: rtl-report
	@tools/setup.sh python
	cmake --build --preset default -j $(JOBS) --target rtl_tests rtl_width_tests
	build/rtl_tests
	build/rtl_width_tests
	build/venv/bin/pytest --quiet -m synthesis

emulators:
	@tools/setup.sh build devices

disassembler:
	@tools/setup.sh build model

peers:
	@tools/setup.sh peers

demo: all
	build/pairslice devices
	build/pairslice sample verify --curve ss2-1223 --count 496 --output build/sample.jsonl
	build/pairslice verify --curve ss2-1223 --backend portable --output build/verdicts.jsonl build/sample.jsonl
	@head -n 3 build/verdicts.jsonl
	build/pairslice sample verify --scheme ethereum --count 1000 --invalid 0.002 --output build/sample.jsonl
	build/pairslice verify --scheme ethereum --failures-only build/sample.jsonl; test $$? = 1
	build/pairslice sample beacon --kind block --count 20 --invalid 0.05 --context-output build/context --output build/sample.jsonl
	build/pairslice beacon --network mainnet --keys build/context/keys.txt --committees build/context/committees.json \
	  --sync-committees build/context/sync-committees.json --failures-only build/sample.jsonl; test $$? = 1

# Built as the main build is, so that the cache of objects serves it. The tests use the installed copy.
wheel: all
	@tools/setup.sh python
	rm -rf build/wheel build/plain-wheel
	CXX=$${CXX:-c++} CMAKE_GENERATOR='Unix Makefiles' CMAKE_BUILD_PARALLEL_LEVEL=$(JOBS) \
	  $(PIP) wheel . --no-deps --no-build-isolation --wheel-dir build/plain-wheel --config-settings=build-dir=build-wheel \
	  $(subst -D,--config-settings=cmake.define.,$(OPTIONS))
	build/venv/bin/python tools/repair_wheel.py build/plain-wheel/*.whl build/wheel
	$(PIP) install --force-reinstall --no-deps build/wheel/*.whl
	$(PIP) install "$$(echo build/wheel/*.whl)[dask]"

# What leaves this machine has a cubin for every architecture.
package gpu-kit test-full: ARCHITECTURES = all
package gpu-kit: RTL = OFF

package: all
	@tools/setup.sh package
	cpack --config build/CPackConfig.cmake -B build/packages

test: emulators demo wheel
	@tools/setup.sh package shells rust
	cmake --build --preset default -j $(JOBS)
	ctest --preset $(TESTS) -j $(JOBS)
	build/venv/bin/pytest --quiet -m 'not pip and not synthesis$(if $(filter full,$(TESTS)),, and not slow)'

# Each compiles the whole project in a fresh virtual environment.
test-pip:
	@tools/setup.sh build python
	build/venv/bin/pytest --quiet -m pip

# The kernels include generated headers, so clang-tidy needs a build. It also needs a command for each source.
lint: wheel
	@tools/setup.sh lint rtl rust
	for width in 153 306 612; do verilator --lint-only -Wall -F kernels/rtl/sources.f --top-module processor -GWIDTH=$$width || exit 1; done
	@echo clang-format; clang-format --dry-run --Werror $(SOURCES)
	build/venv/bin/python tools/check_includes.py
	build/venv/bin/ruff check .
	build/venv/bin/ruff format --check .
	build/venv/bin/mypy
	cargo fmt $(CRATE) --check
	PKG_CONFIG_PATH=$(CURDIR)/build/staged cargo clippy $(CRATE) --offline --all-targets --target-dir build/rust -- --deny warnings
	cmake --preset default -B build/lint $(OPTIONS) -DPAIRSLICE_UNITY=OFF -DPAIRSLICE_RTL=ON --log-level=WARNING >/dev/null
	@echo clang-tidy; tools/tidy_files.sh $(filter %.c %.cpp %.cl %.cu,$(SOURCES)) >build/lint/files
	@xargs -n 1 -P $(JOBS) tools/tidy.sh <build/lint/files

format:
	@tools/setup.sh lint rust
	@clang-format -i $(SOURCES)
	build/venv/bin/ruff format .
	cargo fmt $(CRATE)

bench: peers emulators wheel
	@tools/setup.sh bench
	cmake --build --preset default --target eta_openssl bls_blst bls_blst_msm groth16_blst groth16_mcl small_calls standin
	python3 tools/bench/bls_targets.py build
	build/venv/bin/python tools/bench/library_targets.py build
	build/venv/bin/python tools/bench/bn_targets.py build
	build/venv/bin/python tools/bench/proof_targets.py build
	python3 tools/bench/beacon_targets.py build
	python3 tools/bench/targets.py build
	python3 tools/bench/pipeline_targets.py build
	python3 tools/bench/device_targets.py build
	build/venv/bin/python tools/bench/bulk_targets.py build
	taskset -c 0 build/pairslice rho bench --challenge tests/vectors/koblitz/ecc2k-130.json --device cpu --seconds 60

model: ARCHITECTURES = 90
model: disassembler configure
	cmake --build --preset default -j $(JOBS) --target census pairslice_device_kernels
	PATH="$(CURDIR)/build/nvidia/bin:$$PATH:/usr/local/cuda/bin" python3 tools/gpu/model.py build

gpu-kit: emulators all
	cmake --build --preset default -j $(JOBS) --target unit_tests
	tools/gpu/pack.sh

# New inputs collect in build-fuzz. A crash is written there too: add it to tests/fuzz/corpus with its fix.
fuzz:
	@tools/setup.sh build sanitize
	cmake --preset fuzz -DPAIRSLICE_FUZZ_SECONDS=$(FUZZ_SECONDS)
	cmake --build --preset fuzz -j $(JOBS)
	ctest --preset fuzz -j $(JOBS)

build-aarch64/sysroot:
	tools/sysroot.sh $@

test-aarch64: build-aarch64/sysroot
test-asan test-tsan test-tsan-pipeline test-aarch64: test-%:
	@tools/setup.sh build $(if $(filter aarch64,$*),cross,sanitize)
	cmake --preset $*
	cmake --build --preset $* -j $(JOBS)
	ctest --preset $* -j $(JOBS)

test-qemu: configure
	@tools/setup.sh cross
	cmake --build --preset default -j $(JOBS)
	ctest --preset nehalem -j $(JOBS)
	ctest --preset haswell -j $(JOBS)

test-full: WERROR = ON
test-full: DEVICES = ON
test-full: TESTS = full
test-full: peers test model lint test-pip test-asan test-tsan test-qemu test-aarch64 fuzz test-rtl-full

clean:
	rm -rf build build-wheel build-asan build-tsan build-tsan-pipeline build-fuzz build-aarch64 build-gpu build-kit
