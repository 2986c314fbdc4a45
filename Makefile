# A thin front to CMake. Each goal first installs the Debian packages that it lacks.

FILE = examples/solitair.in examples/marbles.txt
JOBS ?= $(shell getconf _NPROCESSORS_ONLN)

BUILD_PACKAGES = g++ cmake ninja-build libhwy-dev libfast-float-dev libcli11-dev libstb-dev \
  libutfcpp-dev nlohmann-json3-dev
TEST_PACKAGES = $(BUILD_PACKAGES) libgtest-dev libgmock-dev
PYTHON_PACKAGES = python3-dev
CLANG_PACKAGES = clang-19 libclang-rt-19-dev
BENCH_PACKAGES = $(BUILD_PACKAGES) libboost-graph-dev
DIST_PACKAGES = $(BUILD_PACKAGES) git
BENCH_PEERS = -r bench/requirements.txt

# Outside data, which is used if it is there.
export CASES ?= ../shared/cases
MAPS = $(CASES)/public/moving-ai

PYTHON = python3
BIN = build/release/bin
VENV = build/venv
DIST_VENV = build/dist/venv
WILDBOAR_VENV = build/wildboar
WEB_TOOLS = build/web-tools
LINTERS = $(CURDIR)/build/linters
TIDY = '$(LINTERS)/bin/clang-tidy' --quiet
SOURCES = $(shell find bench cli examples include python src tests web -name '*.[ch]pp' 2>/dev/null)
TYPED = python/gridwalk $(wildcard bench/*.py examples/*.py scripts/*.py)
BINDING_TESTS = arrays batch maps maximum_path obvious_calls other_libraries pickles picture pruned reading \
  sequences solvers speech walking
WINDOWS_FLAGS = --target=x86_64-w64-mingw32 --sysroot=/usr -std=c++20 -DNOMINMAX -Iinclude -Isrc -Icli \
  $(foreach folder,$(wildcard /usr/lib/gcc/x86_64-w64-mingw32/*-posix/include/c++), \
    -isystem $(folder) -isystem $(folder)/x86_64-w64-mingw32)
WITH_PYTHON = -DGRIDWALK_PYTHON=ON -DPython_EXECUTABLE='$(CURDIR)/$(VENV)/bin/python'

# $(call build,PRESET,CONFIGURE FLAGS,TARGET) leaves standard output to the program that runs next.
configure = cmake --preset $(1) --log-level=WARNING $(2) >/dev/null
build = $(call configure,$(1),$(2)) && cmake --build --preset $(1) -j $(JOBS) --target $(3) >&2

.PHONY: help run web test test-web test-torch test-asan test-tsan test-arm test-highway test-install test-windows \
  compile-macos dist fuzz lint format bench bench-all bench-web clean
.NOTPARALLEL:
.SILENT:

help: ## List these goals
	awk -F ':.*## ' '/^[a-z-]+:.*## / {printf "make %-14s %s\n", $$1, $$2}' Makefile

run: ## Solve FILE=..., or else the published sample of each game
	scripts/need-packages $(BUILD_PACKAGES)
	$(call build,release,-DBUILD_TESTING=OFF,gridwalk_command)
	echo $(BIN)/gridwalk $(FILE) >&2
	$(BIN)/gridwalk $(FILE)

web: $(WEB_TOOLS)/ready ## Build the playground, build/web/gridwalk.html
	$(call build,web,,playground)
	echo build/web/gridwalk.html

test: $(VENV)/ready ## Test the library, its CMake package, the command, its page and Python
	scripts/need-packages $(TEST_PACKAGES) $(PYTHON_PACKAGES) chromium fonts-dejavu-core \
	  default-jdk-headless
	$(call build,release,$(WITH_PYTHON),all)
	ctest --preset release -j $(JOBS)
	PYTHONPATH='$(CURDIR)/build/release/python' $(VENV)/bin/pytest -n $(JOBS) --ignore-glob='*/test_torch*'

test-web: web $(VENV)/ready ## Test the playground in Chromium, against the command
	scripts/need-packages chromium fonts-dejavu-core
	$(call build,release,-DBUILD_TESTING=OFF,gridwalk_command)
	$(VENV)/bin/pytest -n $(JOBS) tests/web

test-torch: $(VENV)/ready ## Test the losses, tensors, torchaudio's results and the subtitles (gigabytes)
	scripts/need-packages $(BUILD_PACKAGES) $(PYTHON_PACKAGES) espeak-ng
	$(VENV)/bin/pip install --quiet --disable-pip-version-check -r scripts/requirements-torch.txt
	$(call build,release,-DBUILD_TESTING=OFF $(WITH_PYTHON),_core)
	$(VENV)/bin/pip install --quiet --disable-pip-version-check --no-deps --upgrade --target build/installed \
	  --config-settings wheel.cmake=false --config-settings wheel.py-api=py3 .  # for the script; the compiled module is the one just built
	PATH='$(CURDIR)/build/installed/bin':"$$PATH" PYTHONPATH='$(CURDIR)/build/release/python' \
	  $(VENV)/bin/pytest -rsP --show-capture=stdout tests/python/test_torch*.py

# Python itself is not sanitized, so it needs the runtimes loaded first, and its leaks are its own.
test-asan: $(VENV)/ready ## Test under AddressSanitizer and UndefinedBehaviorSanitizer
	scripts/need-packages $(TEST_PACKAGES) $(PYTHON_PACKAGES) $(CLANG_PACKAGES)
	$(call build,asan,$(WITH_PYTHON),all)
	ctest --preset asan -j $(JOBS)
	GRIDWALK=build/asan/bin/gridwalk $(VENV)/bin/pytest -n $(JOBS) tests/cli -m 'not memory_limit and not compiles'
	LD_PRELOAD="$$(clang-19 -print-file-name=libclang_rt.asan-$$(uname -m).so) libstdc++.so.6" \
	  ASAN_OPTIONS=detect_leaks=0 PYTHONPATH='$(CURDIR)/build/asan/python' \
	  $(VENV)/bin/pytest --capture=sys $(BINDING_TESTS:%=tests/python/test_%.py)

test-tsan: $(VENV)/ready ## Test the library's and the command's threads under ThreadSanitizer
	scripts/need-packages $(TEST_PACKAGES)
	$(call build,tsan,,engine_tests gridwalk_command)
	ctest --preset tsan -j $(JOBS)
	GRIDWALK=build/tsan/bin/gridwalk $(VENV)/bin/pytest tests/cli -k test_threads

fuzz: ## Fuzz each reader for five minutes
	scripts/need-packages $(TEST_PACKAGES) $(CLANG_PACKAGES)
	$(call build,asan,,gridwalk_fuzz)
	printf '%s\n' table board cards npy series asc map queries answer | xargs -P $(JOBS) -I {} \
	  tests/fuzz/run build/asan/bin/gridwalk_fuzz {} -max_total_time=300

test-arm: ## Cross-compile the engine's tests for AArch64, and run them under qemu
	scripts/need-packages $(TEST_PACKAGES) googletest g++-aarch64-linux-gnu qemu-user
	$(call build,arm,,engine_tests)
	qemu-aarch64 -L /usr/aarch64-linux-gnu build/arm/bin/engine_tests --gtest_brief=1

test-highway: ## Run the engine's tests on the Highway whose headers are in HIGHWAY=..., also for AArch64
	test -f '$(HIGHWAY)/hwy/highway.h' || { echo 'HIGHWAY must name the folder above hwy/' >&2; exit 2; }
	scripts/need-packages $(TEST_PACKAGES) googletest g++-aarch64-linux-gnu qemu-user
	for preset in release arm; do \
	  cmake --preset $$preset -B build/highway-$$preset --log-level=WARNING \
	    -DFETCHCONTENT_SOURCE_DIR_HIGHWAY='$(abspath $(HIGHWAY))' >/dev/null && \
	  cmake --build build/highway-$$preset -j $(JOBS) --target engine_tests || exit; \
	done
	build/highway-release/bin/engine_tests --gtest_brief=1
	qemu-aarch64 -L /usr/aarch64-linux-gnu build/highway-arm/bin/engine_tests --gtest_brief=1

test-install: $(DIST_VENV)/ready ## Install with pip from the source distribution and from git
	scripts/need-packages $(BUILD_PACKAGES) $(PYTHON_PACKAGES) python3-venv ca-certificates git espeak-ng
	scripts/test-install

test-windows: $(DIST_VENV)/ready ## Build the Windows wheels, and test them under Wine
	scripts/need-packages $(DIST_PACKAGES) wine wine64
	$(DIST_VENV)/bin/python scripts/dist.py windows
	scripts/test-windows

compile-macos: $(DIST_VENV)/ready ## Cross-compile for macOS on both processors, and run nothing
	scripts/need-packages $(DIST_PACKAGES) googletest
	$(DIST_VENV)/bin/python scripts/dist.py macos

dist: $(DIST_VENV)/ready $(if $(ONLY),,web) ## Fill dist/ with the playground, the source distribution and the wheels
	scripts/need-packages $(DIST_PACKAGES)
	$(DIST_VENV)/bin/python scripts/dist.py $(ONLY)
	$(if $(ONLY),,cp build/web/gridwalk.html dist/)

lint: $(VENV)/ready build/linters/ready ## Check the layout, then run ruff, mypy, ESLint, tsc and clang-tidy
	scripts/need-packages $(TEST_PACKAGES) $(PYTHON_PACKAGES) $(BENCH_PACKAGES) \
	  clang-format-19 g++-mingw-w64-x86-64-posix
	clang-format-19 --dry-run --Werror $(SOURCES)
	$(VENV)/bin/ruff format --check
	$(VENV)/bin/ruff check
	$(VENV)/bin/mypy $(TYPED)
	export CONDA_PREFIX='$(LINTERS)' PATH='$(LINTERS)/bin':"$$PATH" NODE_PATH='$(LINTERS)/lib/node_modules' && \
	  eslint --max-warnings 0 . && tsc -p src/explain/render/page && tsc -p web/page
	$(call configure,lint,$(WITH_PYTHON))
	ls -S $(filter-out %_windows.cpp,$(filter %.cpp,$(SOURCES))) | xargs -n 1 -P $(JOBS) \
	  $(TIDY) -p build/lint --extra-arg=--target=$$(g++ -dumpmachine) --extra-arg=--sysroot=/ \
	    --extra-arg=-fno-caret-diagnostics
	$(TIDY) $(filter %_windows.cpp,$(SOURCES)) -- $(WINDOWS_FLAGS)

format: $(VENV)/ready ## Lay out the sources
	scripts/need-packages clang-format-19
	clang-format-19 -i $(SOURCES)
	$(VENV)/bin/ruff check --select I --fix --quiet
	$(VENV)/bin/ruff format

bench: $(VENV)/ready $(WILDBOAR_VENV)/ready ## Time the solvers beside their peers
	scripts/need-packages $(BENCH_PACKAGES) $(PYTHON_PACKAGES)
	$(VENV)/bin/pip install --quiet --disable-pip-version-check $(BENCH_PEERS)
	$(call build,release,-DBUILD_TESTING=OFF -DGRIDWALK_BENCHMARKS=ON $(WITH_PYTHON),all)
	$(BIN)/gridwalk_bench
	PYTHONPATH='$(CURDIR)/build/release/python' $(VENV)/bin/python bench/peers.py \
	  $(addprefix --maps ,$(wildcard $(MAPS))) $(BENCH_FLAGS)

bench-all: BENCH_PACKAGES += espeak-ng
bench-all: BENCH_PEERS += -r scripts/requirements-torch.txt
bench-all: override BENCH_FLAGS += --torch --chart build/benchmarks.svg
bench-all: bench ## The same, with the peers that need torch (a download of gigabytes)

bench-web: web $(VENV)/ready ## Time the playground in Chromium beside the command
	scripts/need-packages chromium
	$(call build,release,-DBUILD_TESTING=OFF,gridwalk_command)
	$(VENV)/bin/python bench/web.py

clean: ## Remove everything that was built
	rm -rf build

$(WEB_TOOLS)/ready: scripts/web-tools
	scripts/need-packages $(BUILD_PACKAGES)
	scripts/web-tools $(@D)
	touch $@

# From version 22, clang-tidy passes over the system's headers, and takes a third of the time.
build/linters/ready:
	scripts/conda-install '$(LINTERS)' clang=22.1 clang-tools=22.1 eslint=10.1 typescript=5.9
	touch $@

$(VENV)/ready: scripts/requirements.txt
$(DIST_VENV)/ready: scripts/requirements-dist.txt
$(WILDBOAR_VENV)/ready: bench/requirements-wildboar.txt
$(VENV)/ready $(DIST_VENV)/ready $(WILDBOAR_VENV)/ready:
	scripts/need-packages python3-venv ca-certificates
	echo "Installing into $(@D):" $$(cat $^) >&2
	$(PYTHON) -m venv --clear $(@D)
	$(@D)/bin/pip install --quiet --disable-pip-version-check -r $^
	touch $@
