# `make` sets up and reproduces the paper's experiment. `make test` runs every check.

BIN := .venv/bin
SNOWRV := $(BIN)/snowrv

RUN_PACKAGES := python3 python3-venv g++ clang-19 lld-19 nlohmann-json3-dev device-tree-compiler \
	gcc-riscv64-unknown-elf binutils-riscv64-unknown-elf
TEST_PACKAGES := clang-format-19 clang-tidy-19
ifeq ($(shell uname -m),x86_64)
TEST_PACKAGES += libipsec-mb-dev
endif

.PHONY: all setup packages test-setup lint test benchmark plots
.NOTPARALLEL:

all: setup
	@$(SNOWRV) reproduce

setup: packages .venv/installed

packages:
	@scripts/install-packages $(RUN_PACKAGES)

.venv/installed: pyproject.toml
	@echo "Installing snowrv and Spike (a 209 MB download) into .venv" >&2
	python3 -m venv .venv
	$(BIN)/pip install --quiet --editable .
	$(SNOWRV) doctor
	@touch $@

test-setup: setup .venv/installed-dev
	@scripts/install-packages $(TEST_PACKAGES)

.venv/installed-dev: .venv/installed
	$(BIN)/pip install --quiet --editable '.[dev]'
	@touch $@

lint: test-setup
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(SNOWRV) generate --check
	$(BIN)/python scripts/lint_native.py

test: lint
	@$(BIN)/pytest --numprocesses auto

benchmark: setup .venv/installed-dev
	@$(BIN)/python benchmarks/speed.py

plots: setup
	$(SNOWRV) reproduce --out build/plots
	cp build/plots/*.md build/plots/*.png plots/
