# Needs only Python 3.11 or later and Rust. Each target sets up what it needs in .venv.

PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check

# Folders are listed too, so that deleting a file causes a rebuild.
BUILD_INPUTS := pyproject.toml Cargo.toml Cargo.lock \
	$(shell find rust presets skills -name tests -prune -o -name target -prune -o -print)

.PHONY: help scan install test lint format clean

help:
	@echo 'make scan DIR=path [ARGS="--similarity"]  find the duplicated code in a folder'
	@echo 'make install                              build $(BIN)/twinspot in release mode'
	@echo 'make test                                 run the Rust and Python tests'
	@echo 'make lint                                 check formatting, lints and types'
	@echo 'make format                               format the Rust and Python code'
	@echo 'make clean                                remove the environment and the builds'

# Run inside DIR, so that its config applies and file names are relative to it.
scan: install
	@dir="$${DIR:-.}"; case "$$dir" in "~/"*) dir="$$HOME/$${dir#"~/"}";; esac; \
	twinspot="$$PWD/$(BIN)/twinspot"; \
	if [ ! -d "$$dir" ]; then echo "DIR must be a folder, and $$dir is not one" >&2; exit 2; fi; \
	CDPATH= cd -- "$$dir" && "$$twinspot" . $(ARGS)

install: .venv/.built
	@:

test: .venv/.built .venv/.tools
	cargo test --locked --package twinspot-engine
	$(BIN)/pytest

lint: .venv/.built .venv/.tools
	cargo fmt --all --check
	PYO3_PYTHON="$$PWD/$(BIN)/python" cargo clippy --locked --workspace --all-targets -- -D warnings
	$(BIN)/ruff format --check
	$(BIN)/ruff check
	$(BIN)/mypy

format: .venv/.tools
	cargo fmt --all
	$(BIN)/ruff format

clean:
	rm -rf .venv target dist python/twinspot/bundled python/twinspot/_core.*.so

# Dependency groups need pip 25.1.
.venv/.created:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' || \
	{ echo 'twinspot needs Python 3.11 or later. Name one, as in: make PYTHON=python3.12 ...' >&2; exit 1; }
	@$(PYTHON) -m venv .venv
	@$(PIP) 'pip>=25.1'
	@touch $@

.venv/.built: .venv/.created $(BUILD_INPUTS)
	@echo 'Building twinspot. The first build takes a few minutes.' >&2
	@rm -rf python/twinspot/bundled
	@$(PIP) --editable .
	@$(BIN)/python -m compileall -q python
	@touch $@

.venv/.tools: .venv/.created pyproject.toml
	@$(PIP) --group dev
	@touch $@
