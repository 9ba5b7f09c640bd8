# Short cuts over the CMake presets. Each installs the packages it lacks.
JOBS ?= $(shell nproc)
WERROR ?= $(if $(CI),ON,OFF)
FUZZ_SECONDS ?= 60
SOURCES = $(shell git ls-files --cached --others --exclude-standard '*.c' '*.cpp' '*.h' '*.hpp')
MAKEFLAGS += --no-print-directory

.PHONY: all configure demo test lint format bench fuzz test-asan test-tsan test-aarch64 test-qemu test-full clean
.NOTPARALLEL:

all: configure
	cmake --build --preset default -j $(JOBS) --target pairslice

configure:
	@tools/setup.sh build
	cmake --preset default -DPAIRSLICE_WERROR=$(WERROR)

demo: all
	build/pairslice devices
	build/pairslice sample verify --curve ss2-1223 --count 496 --output build/sample.jsonl
	build/pairslice verify --curve ss2-1223 --backend portable --output build/verdicts.jsonl build/sample.jsonl
	@head -n 3 build/verdicts.jsonl

test: demo
	cmake --build --preset default -j $(JOBS)
	ctest --preset default -j $(JOBS)

# The kernels include generated headers, so clang-tidy needs a build.
lint: all
	@tools/setup.sh lint
	@echo clang-format; clang-format --dry-run --Werror $(SOURCES)
	build/venv/bin/ruff check .
	build/venv/bin/ruff format --check .
	build/venv/bin/mypy --strict tools
	@echo clang-tidy; ls -S $(filter %.c %.cpp,$(SOURCES)) | xargs -n 1 -P $(JOBS) tools/tidy.sh

format:
	@tools/setup.sh lint
	@clang-format -i $(SOURCES)
	build/venv/bin/ruff format .

bench: all
	@tools/setup.sh bench
	cmake --build --preset default --target eta_openssl
	python3 tools/bench/targets.py build

# New inputs collect in build-fuzz. A crash is written there too: add it to tests/fuzz/corpus with its fix.
fuzz:
	@tools/setup.sh build sanitize
	cmake --preset fuzz
	cmake --build --preset fuzz -j $(JOBS)
	for name in reader point; do \
	  mkdir -p build-fuzz/corpus/$$name && \
	  build-fuzz/fuzz_$$name -max_total_time=$(FUZZ_SECONDS) -max_len=600 -verbosity=0 -print_final_stats=1 \
	    -artifact_prefix=build-fuzz/ build-fuzz/corpus/$$name tests/fuzz/corpus/$$name || exit 1; \
	done

build-aarch64/sysroot:
	tools/sysroot.sh $@

test-aarch64: build-aarch64/sysroot
test-asan test-tsan test-aarch64: test-%:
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
test-full: test lint test-asan test-tsan test-qemu test-aarch64 fuzz

clean:
	rm -rf build build-asan build-tsan build-fuzz build-aarch64
