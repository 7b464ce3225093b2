PYTHON ?= python3
BIN := .venv/bin

.PHONY: site quick test checks bench format browser compiled

site: .venv/.site compiled
	@$(BIN)/only-when-wrong build

quick: checks
	$(BIN)/pytest --quiet -m "not slow"

test: checks browser
	$(BIN)/pytest

checks: .venv/.dev node_modules/.package-lock.json compiled
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	npm run --silent check

bench: .venv/.dev browser compiled
	$(BIN)/python benchmarks/run.py $(ONLY)

format: .venv/.dev node_modules/.package-lock.json
	$(BIN)/ruff check --fix-only .
	$(BIN)/ruff format .
	npm run --silent format

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/.site: pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet --editable .
	@touch $@

.venv/.dev: pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet --editable ".[dev]"
	@touch $@ .venv/.site

# pip compiles what it installs, but not an editable checkout.
compiled: | $(BIN)/python
	@$(BIN)/python -m compileall -q only_when_wrong site_builder

node_modules/.package-lock.json: package-lock.json
	@command -v npm >/dev/null || .ci/install nodejs npm
	npm ci --no-audit --no-fund

browser: .venv/.dev
	@command -v chromium >/dev/null || .ci/install chromium || $(BIN)/playwright install chromium
