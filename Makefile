BIN := .venv/bin
NEW_ENOUGH := -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null
# The python3 that macOS brings is too old, so look for a newer one beside it.
PYTHON ?= $(shell for p in python3 python3.14 python3.13 python3.12 python3.11; do \
	$$p $(NEW_ENOUGH) && echo $$p && exit; done; echo python3)

.PHONY: site quick test checks bench format browser engines compiled

site: .venv/.site compiled
	@$(BIN)/only-when-wrong build

quick: checks
	$(BIN)/pytest --quiet -m "not slow" --ignore=tests/browser --ignore=tests/engines

# Each worker takes a stretch of neighbouring tests, so few sites and browsers are started twice.
test: checks browser engines
	$(BIN)/pytest --numprocesses=auto --maxprocesses=4 --dist=worksteal

checks: .venv/.dev node_modules/.package-lock.json compiled
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	npm run --silent check

# Manim is large, so it is fetched only for the group that races it.
MANIM_PYTHON ?= $(CURDIR)/.venv/manim/bin/python
bench: .venv/.dev browser compiled $(if $(filter smooth,$(or $(ONLY),smooth)),$(MANIM_PYTHON))
	MANIM_PYTHON=$(MANIM_PYTHON) $(BIN)/python benchmarks/run.py $(ONLY)

$(CURDIR)/.venv/manim/bin/python:
	micromamba create --yes --quiet --prefix $(CURDIR)/.venv/manim --channel conda-forge manim

format: .venv/.dev node_modules/.package-lock.json
	$(BIN)/ruff check --fix-only .
	$(BIN)/ruff format .
	npm run --silent format

# An environment that is too old, or was left half made, is made again.
.venv/.made:
	@test -x $(BIN)/pip && $(BIN)/python $(NEW_ENOUGH) || { \
		$(PYTHON) $(NEW_ENOUGH) || { \
			echo "This needs Python 3.11 or newer, but $(PYTHON) is $$($(PYTHON) --version 2>&1)."; \
			echo "Install a newer one, or name it: make PYTHON=/path/to/python3"; exit 1; } >&2; \
		$(PYTHON) -m venv --clear .venv; }
	@touch $@

.venv/.site: pyproject.toml .venv/.made
	$(BIN)/pip install --quiet --editable .
	@touch $@

.venv/.dev: pyproject.toml .venv/.made
	$(BIN)/pip install --quiet --editable ".[dev]"
	@touch $@ .venv/.site

# pip compiles what it installs, but not an editable checkout.
compiled: .venv/.made
	@$(BIN)/python -m compileall -q only_when_wrong site_builder

node_modules/.package-lock.json: package-lock.json
	@command -v npm >/dev/null || .ci/install nodejs npm
	npm ci --no-audit --no-fund

browser: .venv/.dev
	@command -v chromium-headless-shell >/dev/null || .ci/install chromium-headless-shell || \
		command -v chromium >/dev/null || $(BIN)/playwright install chromium

engines: .venv/.dev
	@.ci/engines
