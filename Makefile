# `make` sets up and reproduces the paper's experiment. docs/development.md explains the other targets.

BIN := .venv/bin
SNOWRV := $(BIN)/snowrv

RUN_PACKAGES := python3 python3-venv g++ nlohmann-json3-dev \
	gcc-riscv64-unknown-elf binutils-riscv64-unknown-elf picolibc-riscv64-unknown-elf \
	g++-riscv64-linux-gnu libc6-dev-riscv64-cross
CLANG_PACKAGES := clang-19 lld-19
HARDWARE_PACKAGES := yosys opensta verilator
SPIKE_PACKAGES := device-tree-compiler
LLVM_PACKAGES := $(CLANG_PACKAGES) llvm-19-dev libclang-19-dev libzstd-dev zlib1g-dev ninja-build patch
TEST_PACKAGES := git qemu-user clang-format-19 clang-tidy-19

# A newer clang serves as well, if its linker is there too.
on_path = $(wildcard $(addsuffix /$(1),$(subst :, ,$(PATH))))
ifeq ($(and $(call on_path,clang-[23][0-9]),$(call on_path,ld.lld-[23][0-9])),)
RUN_PACKAGES += $(CLANG_PACKAGES)
endif
ifeq ($(shell uname -m),x86_64)
TEST_PACKAGES += libipsec-mb-dev
endif
ifeq ($(shell . /etc/os-release && echo $$ID),debian)
TEST_PACKAGES += chromium
endif

.PHONY: all setup packages hardware spike llvm test-setup lint-python lint quick test test-all benchmark \
	publish check-figures other-tools
.NOTPARALLEL:
MAKEFLAGS += --no-print-directory

all: setup
	@$(SNOWRV) reproduce --brief

setup: packages .venv/installed

packages:
	@scripts/install-packages $(RUN_PACKAGES)

.venv/installed: pyproject.toml
	@echo "Installing snowrv and Spike (a 209 MB download) into .venv" >&2
	python3 -m venv .venv
	$(BIN)/pip install --quiet --editable .
	$(SNOWRV) doctor
	@touch $@

# For `snowrv synth`, energy, a workspace's areas, and `--sim rtl`.
hardware: setup .venv/installed-rtl
	@scripts/install-packages $(HARDWARE_PACKAGES)

# For running the spike program by hand.
spike: setup
	@scripts/install-packages $(SPIKE_PACKAGES)

# Set LLVM_SOURCE to a tarball or tree to use it instead of the distribution's source package.
llvm: setup
	@scripts/install-packages $(LLVM_PACKAGES)
	@$(SNOWRV) llvm $(if $(LLVM_SOURCE),--source "$$LLVM_SOURCE")

# One call of apt. The other downloads go on while LLVM builds.
test-setup:
	@scripts/install-packages $(sort $(RUN_PACKAGES) $(LLVM_PACKAGES) $(HARDWARE_PACKAGES) \
		$(SPIKE_PACKAGES) $(TEST_PACKAGES))
	@$(MAKE) hardware .venv/installed-dev
	@$(MAKE) other-tools & others=$$!; $(MAKE) llvm; built=$$?; wait $$others && exit $$built

# Where micromamba is at hand, the tests try conda-forge's Yosys and Python too.
other-tools: $(if $(shell command -v micromamba),.venv/other-yosys .venv/other-python)
	@:
CONDA_yosys := yosys
CONDA_python := python=3.13
.venv/other-%: | .venv/installed
	micromamba create --quiet --yes --prefix "$(CURDIR)/$@" --channel conda-forge $(CONDA_$*)

.venv/installed-%: .venv/installed
	$(BIN)/pip install --quiet --editable '.[$*]'
	@touch $@

PYTEST := $(BIN)/pytest --numprocesses auto --dist worksteal

lint-python: setup .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

lint: test-setup lint-python
	$(BIN)/python scripts/lint_native.py

quick: lint-python
	@$(PYTEST) -m quick

test: lint
	@$(PYTEST)

test-all: lint
	@$(PYTEST) --whole-matrix

benchmark: hardware .venv/installed-dev
	@$(BIN)/python benchmarks/speed.py

# rvv-bench's instruction tables, and IHP's cell library. gem5 is SNOWRV_GEM5.
SILICON ?= ../shared/silicon
SG13G2 ?= ../shared/cells/sg13g2.lib

publish: llvm hardware .venv/installed-publish
	@scripts/install-packages $(if $(wildcard $(SILICON)),llvm-19 llvm-22)
	$(SNOWRV) generate
	$(BIN)/python scripts/publish.py $(SILICON) $(SG13G2)

check-figures: llvm hardware
	$(SNOWRV) generate --check
	$(BIN)/python scripts/publish.py $(SILICON) $(SG13G2) --check
