PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test test-slow test-postgres test-kills lint bench lock

run: .venv/ready
	@$(BIN)/lawspeaker serve

test: .venv/ready-dev
	$(BIN)/pytest -n 2 -m "not slow"

test-slow: .venv/ready-dev
	$(BIN)/pytest -n 2 -m slow

test-postgres: .venv/ready-dev
	.ci/with-postgres $(BIN)/pytest -n 2 tests/stored tests/live tests/postgres

test-kills: .venv/ready-dev
	LAWSPEAKER_KILLS=200 $(BIN)/pytest tests/live/test_durability.py
	LAWSPEAKER_KILLS=200 .ci/with-postgres $(BIN)/pytest tests/live/test_durability.py

lint: .venv/ready-dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	LAWSPEAKER_HOME=.mypy_cache/home $(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/ready-dev
	cd benchmarks/peers && npm install --no-package-lock --no-audit --no-fund --silent
	$(BIN)/python benchmarks/engine.py
	.ci/with-postgres $(BIN)/python benchmarks/served.py
	$(BIN)/python benchmarks/scale.py

# Pins the newest versions that pyproject.toml allows.
lock:
	rm -rf .venv && $(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --editable '.[dev]'
	$(BIN)/pip freeze --exclude-editable > requirements.lock

.venv/ready: pyproject.toml requirements.lock
	@echo "Setting up .venv ..."
	@test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	@$(BIN)/pip install --quiet --disable-pip-version-check --constraint requirements.lock --editable .
	@touch $@

.venv/ready-dev: .venv/ready
	@$(BIN)/pip install --quiet --disable-pip-version-check --constraint requirements.lock --editable '.[dev]'
	@touch $@
